package io.ferrymq.broker.embedded;

import io.ferrymq.store.Change;
import io.ferrymq.store.Changes;
import io.ferrymq.store.Footprint;
import io.ferrymq.store.Room;
import io.ferrymq.store.Snapshot;
import io.ferrymq.store.Store;
import java.io.IOException;
import java.util.UUID;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A real store that can be watched, and told to run out of room or to fail just after it has taken a step. */
final class AilingStore implements Store {
    volatile Room room = Room.PLENTY;
    volatile boolean failsAfterAppending;
    volatile Runnable beforeReading = () -> {};
    final LongAccumulator mostBodyBytesInAStep = new LongAccumulator(Math::max, 0);

    /** The tickets of the last step, and of the last that anybody has waited for. */
    final LongAccumulator appended = new LongAccumulator(Math::max, 0);

    final LongAccumulator awaited = new LongAccumulator(Math::max, 0);

    private final Store real;

    AilingStore(Store real) {
        this.real = real;
    }

    @Override
    public long append(Changes changes) throws IOException {
        long bodyBytes = 0;
        for (Change change : changes) {
            bodyBytes += change.isPut() ? change.body().length : 0;
        }
        mostBodyBytesInAStep.accumulate(bodyBytes);
        long ticket = real.append(changes);
        appended.accumulate(ticket);
        if (failsAfterAppending) {
            throw new IOException("The disk is ailing");
        }
        return ticket;
    }

    @Override
    public Room roomFor(long bytes) {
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
    public void sync(long ticket) throws IOException {
        real.sync(ticket);
        awaited.accumulate(ticket);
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
    public byte @Nullable [] readBody(long key) throws IOException {
        beforeReading.run();
        return real.readBody(key);
    }

    @Override
    public void close() throws IOException {
        real.close();
    }
}
