package io.ferrymq.samples.ticker;

/** The companies that are traded, none of them real. */
public enum Stock {
    HULL("DOVER", 8400),
    ROPE("DOVER", 1250),
    SAIL("DOVER", 4600),
    BUOY("CALAIS", 2300),
    KEEL("CALAIS", 6100),
    MAST("CALAIS", 3750);

    private final String exchange;
    private final long usualCents;

    Stock(String exchange, long usualCents) {
        this.exchange = exchange;
        this.usualCents = usualCents;
    }

    public String exchange() {
        return exchange;
    }

    long usualCents() {
        return usualCents;
    }

    String topicName() {
        return "prices." + exchange + "." + name();
    }
}
