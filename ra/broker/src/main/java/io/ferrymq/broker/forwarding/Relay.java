package io.ferrymq.broker.forwarding;

import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.forwarding.Answer;
import io.ferrymq.protocol.forwarding.Batch;
import io.ferrymq.protocol.forwarding.Position;
import io.ferrymq.protocol.forwarding.RouteSource;
import io.ferrymq.protocol.forwarding.RouteTarget;
import io.ferrymq.protocol.forwarding.RunTerms;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Carries a route's batches from its source to its target, whichever of them is remote. It waits for disks but never for
 * an answer, so many batches are on their way at once. It keeps nothing that matters: after any failure, a new relay on
 * new claims carries on. Owned by one thread, which calls {@link #step} whenever an end is ready.
 */
public final class Relay {
    /** Returned by {@link #step} if there is nothing to do until an end is ready. */
    public static final long IDLE = Long.MAX_VALUE;

    /** This much shares one sync at either end. */
    private static final int MOST_BYTES_IN_A_STEP = 1 << 20;

    private static final long FIRST_REST_MILLIS = 10;
    private static final long LONGEST_REST_MILLIS = 1000;

    /** If a source offers nothing for this long after a rest, what the target refused has expired or been taken. */
    private static final long PROBE_MILLIS = 1500;

    /** Hears how the route is doing. */
    public interface Listener {
        void forwarded(int messages);

        /** The target has no room, and the relay will try again. */
        void heldUp(String why);

        /** The relay is forwarding, or has nothing to forward. It is said at the start, and if what was held up has gone. */
        void ready();
    }

    private record Sent(Position position, int messages, long bytes, Answer answer) {}

    private final RouteSource source;
    private final RouteTarget target;
    private final Address destination;
    private final LongSupplier random;
    private final Listener listener;

    /** Oldest first. */
    private final Deque<Sent> unanswered = new ArrayDeque<>();

    private Position arrived;
    private boolean resting;

    /** Zero unless the target has refused a single message, and taken none since. */
    private long restMillis;

    private long restBegan;

    /**
     * Ends what earlier runs have left in doubt, and begins the next. Both ends must have been claimed, so that the
     * target's position and the source's batches are final.
     *
     * @param random must never repeat, in this process or any other
     */
    public Relay(RouteSource source, RouteTarget target, Address destination, LongSupplier random, Listener listener)
            throws BrokerException {
        if (source.site().equals(target.site())) {
            throw new BrokerException(
                    BrokerException.Reason.IN_USE,
                    "The far end is this very broker, or runs on a copy of its data directory. Check the url, or give"
                            + " one of them a new directory.");
        }
        this.source = source;
        this.target = target;
        this.destination = destination;
        this.random = random;
        this.listener = listener;
        arrived = target.position();
        source.resolve(arrived).await();
        startRun(false);
        listener.ready();
    }

    /**
     * Does what can be done now, and returns the milliseconds until the next step, unless an end is ready sooner.
     *
     * @param nowMillis on a clock that never goes back
     */
    public long step(long nowMillis) throws BrokerException {
        if (resting && nowMillis - restBegan >= restMillis) {
            startRun(true);
        }
        boolean sent = !resting && send();
        if (collectAnswers(nowMillis) || sent) {
            return 0;
        }
        source.check();
        target.check();
        return resting ? restBegan + restMillis - nowMillis : idle(nowMillis);
    }

    /** Like {@link #step}, but sends no more. Returns true once nothing is left in doubt, which ends the relay. */
    public boolean windDown(long nowMillis) throws BrokerException {
        collectAnswers(nowMillis);
        if (!unanswered.isEmpty()) {
            return false;
        }
        source.resolve(arrived).await();
        return true;
    }

    private long idle(long nowMillis) {
        if (restMillis == 0 || !unanswered.isEmpty()) {
            return IDLE;
        }
        long left = restBegan + restMillis + PROBE_MILLIS - nowMillis;
        if (left > 0) {
            return left;
        }
        restMillis = 0;
        listener.ready();
        return IDLE;
    }

    private void startRun(boolean probing) throws BrokerException {
        resting = false;
        // An odd number is never that of Position.NONE.
        source.start(new RunTerms(random.getAsLong() | 1, target.site(), destination, target.sizeLimit(), probing));
    }

    private boolean send() throws BrokerException {
        List<Batch> batches = new ArrayList<>();
        for (long bytes = 0; bytes < MOST_BYTES_IN_A_STEP; ) {
            Batch batch = source.poll();
            if (batch == null) {
                break;
            }
            batches.add(batch);
            bytes += batch.bytes();
        }
        for (Batch batch : batches) {
            batch.held().await();
            unanswered.add(new Sent(batch.position(), batch.messages().size(), batch.bytes(), append(batch)));
        }
        return !batches.isEmpty();
    }

    /** A refusal takes its turn among the answers. */
    private Answer append(Batch batch) {
        try {
            return target.append(batch.position(), batch.messages());
        } catch (BrokerException refusal) {
            return () -> {
                throw refusal;
            };
        }
    }

    private boolean collectAnswers(long nowMillis) throws BrokerException {
        boolean any = false;
        while (!unanswered.isEmpty() && unanswered.element().answer().isAtHand()) {
            Sent sent = unanswered.remove();
            try {
                sent.answer().await();
            } catch (BrokerException refusal) {
                if (refusal.reason() != BrokerException.Reason.LIMIT) {
                    throw refusal;
                }
                rest(sent, refusal, nowMillis);
                return true;
            }
            any = true;
            arrived = sent.position();
            restMillis = 0;
            listener.forwarded(sent.messages());
        }
        if (any) {
            source.settle(arrived);
        }
        return any;
    }

    /**
     * The target refuses the later batches too, so all go back. The next run begins with one message, since a smaller
     * batch may fit where this one did not.
     */
    private void rest(Sent refused, BrokerException refusal, long nowMillis) throws BrokerException {
        unanswered.clear();
        source.resolve(arrived).await();
        if (refused.messages() == 1) {
            listener.heldUp(requireNonNull(refusal.getMessage()));
            // Each try costs the link the whole message, so a large one waits a second more for each megabyte.
            restMillis =
                    Math.min(Math.max(2 * restMillis, FIRST_REST_MILLIS), LONGEST_REST_MILLIS + refused.bytes() / 1000);
        }
        resting = true;
        restBegan = nowMillis;
    }
}
