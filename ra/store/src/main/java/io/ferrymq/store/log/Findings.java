package io.ferrymq.store.log;

/** Hears what an {@link Inspection} finds, as it finds it. Each text is one or more whole sentences. */
public interface Findings {
    /** Something is not as it was written, and would stop a broker that came upon it. */
    void damage(String description);

    /** Something is amiss that a broker mends by itself, with no loss. */
    void note(String description);
}
