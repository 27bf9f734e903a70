package io.ferrymq.ra.inbound;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Quietly;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes a bean's messages from its feed, a batch at a time. Sessions gather one after the other, so that a trickle fills
 * one batch instead of starting many.
 */
final class Intake {
    private static final int MOST_BYTES = 16 << 20;
    private static final long LONGEST_PROBE_SEARCH_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Plan plan;
    private final Link link;
    private final Feed feed;
    private final Suspects suspects;
    private final BooleanSupplier mayGoOn;

    private final Semaphore nudges = new Semaphore(0);

    /** Whether a session is waiting for its batch to fill. */
    private volatile boolean waiting;

    Intake(Plan plan, Link link, Feed feed, Suspects suspects, BooleanSupplier mayGoOn) {
        this.plan = plan;
        this.link = link;
        this.feed = feed;
        this.suspects = suspects;
        this.mayGoOn = mayGoOn;
    }

    /** Returns an empty list if no message is ready. */
    List<Delivery> take() throws BrokerException {
        if (plan.batchSize() > 1) {
            return gather();
        }
        Delivery delivery = feed.poll();
        return delivery == null ? List.of() : List.of(delivery);
    }

    /** Takes the message that is least likely to be bad, since a few bad ones in a row look just like an outage. */
    List<Delivery> takeProbe() throws BrokerException {
        long deadline = System.nanoTime() + LONGEST_PROBE_SEARCH_NANOS;
        List<Delivery> passedOver = new ArrayList<>();
        try {
            Delivery best = null;
            for (Delivery next = feed.fetch(); next != null; next = feed.fetch()) {
                passedOver.add(next);
                best = best == null || suspects.lastTried(next) < suspects.lastTried(best) ? next : best;
                if (plan.isStrict() || suspects.find(next) == null || System.nanoTime() - deadline > 0) {
                    break;
                }
            }
            if (best == null) {
                return List.of();
            }
            passedOver.remove(best);
            return List.of(best);
        } finally {
            Quietly.run(() -> link.putBackAll(passedOver));
        }
    }

    /** Makes a session that is waiting for its batch look again, and tells whether there was one. */
    boolean nudge() {
        boolean wasWaiting = waiting;
        if (wasWaiting) {
            nudges.release();
        }
        return wasWaiting;
    }

    /** A suspect goes alone, which is what singles out the bad message of a failed batch. */
    private synchronized List<Delivery> gather() throws BrokerException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(plan.batchWaitMillis());
        List<Delivery> batch = new ArrayList<>();
        long bytes = 0;
        try {
            for (Delivery next = feed.poll(); next != null; next = awaitNext(deadline)) {
                boolean suspect = next.count() > 1 && suspects.find(next) != null;
                if (suspect && !batch.isEmpty()) {
                    link.putBack(next.receipt());
                    break;
                }
                batch.add(next);
                bytes += next.message().size();
                if (suspect || batch.size() == plan.batchSize() || bytes >= MOST_BYTES) {
                    break;
                }
            }
            return batch;
        } catch (BrokerException e) {
            Quietly.run(() -> link.putBackAll(batch));
            throw e;
        }
    }

    private @Nullable Delivery awaitNext(long deadline) throws BrokerException {
        Delivery next = feed.fetch();
        try {
            while (next == null && deadline - System.nanoTime() > 0) {
                nudges.drainPermits();
                waiting = true;
                if (!mayGoOn.getAsBoolean()) {
                    break;
                }
                feed.watch();
                var unused = nudges.tryAcquire(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                next = feed.poll();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            waiting = false;
        }
        return next;
    }
}
