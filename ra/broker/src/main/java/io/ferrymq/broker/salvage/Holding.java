package io.ferrymq.broker.salvage;

/** Counts the messages of one queue or subscription. Owned by its {@link Sieve}. */
final class Holding {
    private final long key;
    private final String name;
    private long messages;
    private long lost;
    private long mayComeAgain;
    private boolean ended;

    Holding(long key, String name) {
        this.key = key;
        this.name = name;
    }

    /** Returns the key of its entry in the copy. */
    long key() {
        return key;
    }

    String name() {
        return name;
    }

    void addMessage(boolean mayBeAcknowledged) {
        messages++;
        mayComeAgain += mayBeAcknowledged ? 1 : 0;
    }

    void addLoss() {
        lost++;
    }

    /** Marks a subscription that turns out to have been deleted. */
    void end() {
        ended = true;
    }

    boolean hasEnded() {
        return ended;
    }

    String describe() {
        return name + " with " + Report.count(messages, "message")
                + (mayComeAgain > 0 ? ", of which " + mayComeAgain + " may come again" : "")
                + (lost > 0 ? "; " + lost + " more lost" : "");
    }
}
