package io.ferrymq.cli;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.protocol.link.UnitOfWork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Takes messages in batches that share one acknowledgement. It works below the Messaging API, which could not give an
 * object's bytes without deserializing them. Owned by the command's thread.
 */
final class Intake implements AutoCloseable {
    private static final int MOST_IN_A_BATCH = 1000;
    private static final int MOST_BYTES_IN_A_BATCH = 1 << 20;

    private final Link link;
    private final Semaphore ready = new Semaphore(0);
    private final Feed feed;

    Intake(Link link, FeedRequest request) throws BrokerException {
        this.link = link;
        feed = link.openFeed(request, ready::release);
    }

    /**
     * Waits for a message, and adds those that are at hand. Returns none if the wait runs out.
     *
     * @param wait null to wait for ever
     */
    List<Delivery> take(long most, @Nullable Duration wait) throws BrokerException {
        List<Delivery> batch = new ArrayList<>();
        long bytes = 0;
        Delivery next = first(wait == null ? Long.MAX_VALUE : TimeUnit.NANOSECONDS.convert(wait));
        while (next != null) {
            batch.add(next);
            bytes += next.message().size();
            next = batch.size() < Math.min(most, MOST_IN_A_BATCH) && bytes < MOST_BYTES_IN_A_BATCH ? feed.poll() : null;
        }
        return batch;
    }

    void acknowledge(List<Delivery> batch) throws BrokerException {
        link.commit(unitOf(batch)).await();
    }

    /** The failure was not the messages' fault, so it counts no attempt; but somebody may have seen a part of them. */
    void giveBack(List<Delivery> batch) {
        batch.forEach(delivery -> delivery.receipt().excuse(0));
        Quietly.run(() -> link.rollback(unitOf(batch)).await());
    }

    @Override
    public void close() {
        feed.close();
    }

    private @Nullable Delivery first(long waitNanos) throws BrokerException {
        long start = System.nanoTime();
        Delivery delivery = feed.poll();
        while (delivery == null) {
            long left = waitNanos - (System.nanoTime() - start);
            if (left <= 0) {
                return last();
            }
            ready.drainPermits();
            feed.watch();
            awaitReady(left);
            delivery = feed.poll();
        }
        return delivery;
    }

    /** A feed has nothing while its broker is away, which must not pass for an empty queue. */
    private @Nullable Delivery last() throws BrokerException {
        Delivery delivery = feed.fetch();
        if (delivery != null) {
            return delivery;
        }
        // Any call that needs no permission would do: it waits for the broker, or fails.
        link.preparedBranches();
        return feed.fetch();
    }

    private void awaitReady(long nanos) {
        try {
            boolean unused = ready.tryAcquire(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CommandFailure(Exit.FAILED, "Interrupted while waiting for a message.");
        }
    }

    private static UnitOfWork unitOf(List<Delivery> batch) {
        return UnitOfWork.receiving(batch.stream().map(Delivery::receipt).toList());
    }
}
