package io.ferrymq.store.log;

import org.jspecify.annotations.Nullable;

/** Knows where entries lie now. */
interface Locator {
    /** Returns null if there is no such entry. */
    @Nullable
    Location locate(long key);
}
