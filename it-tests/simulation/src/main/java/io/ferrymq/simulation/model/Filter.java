package io.ferrymq.simulation.model;

/** The selectors in use, each with what it means. */
public enum Filter {
    ALL(""),
    INDEXED("colour = 1"),
    SCANNING("colour <> 1");

    public final String selector;

    Filter(String selector) {
        this.selector = selector;
    }

    boolean selects(Letter letter) {
        return this == ALL || (letter.colour() == 1) == (this == INDEXED);
    }
}
