package io.ferrymq.ra.inbound;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Quietly;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes a bean's messages from its feed, a batch at a time. Sessions gather one after the other, so that a trickle fills
 * one batch instead of starting many.
 */
final class Intake {
    private static final int MOST_BYTES = 16 << 20;
    private static final int MOST_PROBE_CANDIDATES = 256;

    private interface Collector {
        void addTo(List<Delivery> taken) throws BrokerException;
    }

    private final Plan plan;
    private final Link link;
    private final Feed feed;
    private final Suspects suspects;
    private final BooleanSupplier mayGoOn;

    /** The session that is waiting for its batch to fill. */
    private volatile @Nullable Thread waiting;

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
            return collect(this::gather);
        }
        Delivery delivery = feed.poll();
        return delivery == null ? List.of() : List.of(delivery);
    }

    /** Takes the message that is least likely to be bad, since a few bad ones in a row look just like an outage. */
    List<Delivery> takeProbe() throws BrokerException {
        return collect(this::chooseProbe);
    }

    /** Makes a session that is waiting for its batch look again, and tells whether there was one. */
    boolean nudge() {
        Thread session = waiting;
        LockSupport.unpark(session);
        return session != null;
    }

    private List<Delivery> collect(Collector collector) throws BrokerException {
        List<Delivery> taken = new ArrayList<>();
        try {
            collector.addTo(taken);
            return taken;
        } catch (BrokerException e) {
            taken.forEach(delivery -> Quietly.run(() -> link.putBack(delivery.receipt())));
            throw e;
        }
    }

    /** A suspect goes alone, which is what singles out the bad message of a failed batch. */
    private synchronized void gather(List<Delivery> batch) throws BrokerException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(plan.batchWaitMillis());
        long bytes = 0;
        for (Delivery next = feed.poll(); next != null; next = awaitNext(deadline)) {
            boolean suspect = suspects.includes(next);
            if (suspect && !batch.isEmpty()) {
                link.putBack(next.receipt());
                return;
            }
            batch.add(next);
            bytes += next.message().size();
            if (suspect || batch.size() == plan.batchSize() || bytes >= MOST_BYTES) {
                return;
            }
        }
    }

    private void chooseProbe(List<Delivery> candidates) throws BrokerException {
        long bytes = 0;
        for (Delivery next = feed.fetch(); next != null; next = feed.fetch()) {
            candidates.add(next);
            bytes += next.message().size();
            if (plan.isStrict()
                    || !suspects.includes(next)
                    || candidates.size() == MOST_PROBE_CANDIDATES
                    || bytes >= MOST_BYTES) {
                break;
            }
        }
        candidates.sort(Comparator.comparingLong(suspects::lastFailureOf));
        while (candidates.size() > 1) {
            link.putBack(candidates.remove(candidates.size() - 1).receipt());
        }
    }

    private @Nullable Delivery awaitNext(long deadline) throws BrokerException {
        Delivery next = feed.fetch();
        try {
            while (next == null
                    && deadline - System.nanoTime() > 0
                    && !Thread.currentThread().isInterrupted()) {
                waiting = Thread.currentThread();
                if (!mayGoOn.getAsBoolean()) {
                    break;
                }
                feed.watch();
                LockSupport.parkNanos(this, deadline - System.nanoTime());
                next = feed.poll();
            }
        } finally {
            waiting = null;
        }
        return next;
    }
}
