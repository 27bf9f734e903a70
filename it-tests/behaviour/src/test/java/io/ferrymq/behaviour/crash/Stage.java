package io.ferrymq.behaviour.crash;

/** How far a unit of work of the {@link Load} has come. */
enum Stage {
    /** It is about to commit in one phase, or to prepare. */
    ENDING,
    PREPARED,
    /** It is prepared, and is left like that, as by a transaction manager that has died. */
    ABANDONED,
    /** It is prepared, and about to commit. */
    DECIDED,
    COMMITTED,
    /** It is about to roll back. */
    DOOMED,
    ROLLED_BACK
}
