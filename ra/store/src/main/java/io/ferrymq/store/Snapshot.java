package io.ferrymq.store;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The entries that a store had at one moment, to be read once by one thread while the store goes on changing. */
public interface Snapshot extends AutoCloseable {
    long entryCount();

    /** Returns the size of all heads and bodies. */
    long contentBytes();

    /**
     * Returns the entries in the order of their keys, and then null. It first waits until the moment is durable.
     *
     * @throws SnapshotLostException if it has been closed, or given up; the store itself is then unharmed
     */
    @Nullable
    Change next() throws IOException;

    /** Lets the store reclaim what it kept for this. Any thread may call it, more than once. */
    @Override
    void close();
}
