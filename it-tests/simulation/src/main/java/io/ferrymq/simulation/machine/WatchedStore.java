package io.ferrymq.simulation.machine;

import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Trace;
import io.ferrymq.store.Changes;
import io.ferrymq.store.Footprint;
import io.ferrymq.store.Room;
import io.ferrymq.store.Snapshot;
import io.ferrymq.store.Store;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The real store, with a note in the {@link History} of each step that it takes. */
final class WatchedStore implements Store {
    /** What the broker has been told about room, since the list was last cleared. */
    final Deque<Room> roomAnswers = new ArrayDeque<>();

    private final Store real;
    private final History history;
    private final Threads threads;
    private final Space space;
    private final Trace trace;

    WatchedStore(Store real, History history, Threads threads, Space space, Trace trace) {
        this.space = space;
        this.real = real;
        this.history = history;
        this.threads = threads;
        this.trace = trace;
    }

    int syncedSteps() {
        return history.syncedSteps(real.durableTicket());
    }

    @Override
    public long append(Changes changes) throws IOException {
        long ticket = real.append(changes);
        history.add(changes, ticket);
        space.noteLogged(changes);
        return ticket;
    }

    @Override
    public void sync(long ticket) throws IOException {
        int before = syncedSteps();
        threads.setSyncing(true);
        try {
            real.sync(ticket);
        } finally {
            threads.setSyncing(false);
        }
        trace.noteIf(syncedSteps() > before + 1, Event.SYNC_SHARED);
    }

    @Override
    public byte @Nullable [] readBody(long key) throws IOException {
        // The store might wait for the write that this very thread is in the middle of.
        return threads.isInsideWrite() ? history.body(key) : real.readBody(key);
    }

    @Override
    public Room roomFor(long bytes) throws IOException {
        Room room = real.roomFor(bytes);
        roomAnswers.add(room);
        return room;
    }

    @Override
    public int sizeOf(long key) {
        return real.sizeOf(key);
    }

    @Override
    public Snapshot snapshot(long highestKey, long mostRemoved) throws IOException {
        return real.snapshot(highestKey, mostRemoved);
    }

    @Override
    public Footprint footprint() throws IOException {
        return real.footprint();
    }

    @Override
    public UUID id() {
        return real.id();
    }

    @Override
    public void load(Loader loader) throws IOException {
        real.load(loader);
    }

    @Override
    public void loadBodiless(Loader loader) throws IOException {
        real.loadBodiless(loader);
    }

    @Override
    public void start(Consumer<IOException> onFailure) {
        real.start(onFailure);
    }

    @Override
    public void syncIfBehind() throws IOException {
        real.syncIfBehind();
    }

    @Override
    public long durableTicket() {
        return real.durableTicket();
    }

    @Override
    public void close() throws IOException {
        real.close();
    }
}
