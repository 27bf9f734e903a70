package io.ferrymq.samples.orders;

/** What the shop sells. */
public enum Product {
    DECK_CHAIR("Deck chair", true),
    LIFE_RING("Life ring", true),
    BRASS_BELL("Brass bell", true),
    SEA_SERPENT("Sea serpent", false);

    private final String label;
    private final boolean inStock;

    Product(String label, boolean inStock) {
        this.label = label;
        this.inStock = inStock;
    }

    public String label() {
        return label;
    }

    public boolean inStock() {
        return inStock;
    }
}
