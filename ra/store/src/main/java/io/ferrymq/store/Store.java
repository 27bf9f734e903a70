package io.ferrymq.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A durable map from keys to immutable entries. An entry has a small head, which a restart reads, and a body, which
 * stays on disk until it is asked for.
 *
 * <p>All methods are thread-safe. After one failed write or sync, or once damage is found, every method throws.
 */
public interface Store extends Closeable {

    /** Receives the entries that a store holds when it starts. */
    interface Loader {
        /** Takes one entry; they come in no particular order. The head is valid only during the call. */
        void load(long key, ByteBuffer head);
    }

    /** Identifies this store's data, for as long as the data lasts. */
    UUID id();

    /** Gives the loader every entry. It may be called more than once, but only before {@link #start}. */
    void load(Loader loader) throws IOException;

    /** Like {@link #load}, but gives only the entries that have no body, which is much quicker if they are few. */
    void loadBodiless(Loader loader) throws IOException;

    /**
     * Starts the upkeep. It is called once, before any change.
     *
     * @param onFailure told once if the store fails, on a thread that holds no lock
     */
    void start(Consumer<IOException> onFailure);

    /**
     * Applies the changes as one step: after a crash either all of them hold or none, and they hold only if all earlier
     * steps do. This never waits for the disk; steps that nobody syncs become durable soon afterwards.
     *
     * @return a ticket for {@link #sync}, higher than any before it
     */
    long append(Changes changes) throws IOException;

    /**
     * Returns only while no other broker can have taken over this data, and waits while that is in doubt. A store that
     * is not replicated has a lock, and need do nothing.
     */
    default void checkInCharge() throws IOException {}

    /** Returns once the ticket's step is durable. An interrupt does not end the wait, and stays set. */
    void sync(long ticket) throws IOException;

    /** Syncs if much is waiting to be written, which slows down those who append without syncing. */
    void syncIfBehind() throws IOException;

    /** Returns the highest ticket that is durable. */
    long durableTicket();

    /** Returns the entry's body, or null if there is no such entry. */
    byte @Nullable [] readBody(long key) throws IOException;

    /** Returns the size of the entry's head and body together, without reading it; zero if there is no such entry. */
    int sizeOf(long key);

    /**
     * Returns the entries as they are after all steps so far. One snapshot may be open at a time, and it is given up
     * if the disk that it keeps is needed.
     *
     * @param highestKey no entry has a higher key now, and all that are put from now on will
     * @param mostRemoved it is also given up if it must remember more removed entries than this, at 24 bytes each
     */
    Snapshot snapshot(long highestKey, long mostRemoved) throws IOException;

    Footprint footprint() throws IOException;

    /** Tells whether this much more data would fit. */
    Room roomFor(long bytes) throws IOException;
}
