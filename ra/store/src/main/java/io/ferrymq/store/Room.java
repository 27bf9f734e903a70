package io.ferrymq.store;

/** How much disk a store has left. Whichever it is, entries can still be removed. */
public enum Room {
    PLENTY,
    /** Enough for entries that take the place of others, which is how a backlog is passed on. */
    ONLY_TO_REPLACE,
    NONE
}
