package io.ferrymq.broker.forwarding;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.backlog.Reader;
import io.ferrymq.broker.ledger.Alarm;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.selector.Selector;
import io.ferrymq.protocol.forwarding.Batch;
import io.ferrymq.protocol.forwarding.BatchId;
import io.ferrymq.protocol.forwarding.Position;
import io.ferrymq.protocol.forwarding.RunTerms;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.support.RationedLog;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a source: it takes messages from the backlog, and holds them in batches until they have arrived. No
 * application sees them meanwhile, so they count no attempt. Guarded by {@link Turns}.
 */
final class Outflow {
    private static final RationedLog LOG = new RationedLog(Outflow.class);

    /** Most batches then fit into one frame, and even a poor link that keeps breaking gets some across. */
    private static final int BATCH_WEIGHT = 112 << 10;

    /** Once a batch has had several messages, the next gathers for this long, so that each end syncs once for many. */
    private static final long GATHERING_MILLIS = 2;

    private record Held(
            Position position, long entryKey, Entry.Branch entry, List<QueuedMessage> messages, long weight, long at) {}

    /** Messages that one turn has taken, on their way into a batch. Owned by the thread that polls. */
    final class Load {
        private final List<Passenger> passengers = new ArrayList<>();
        private final List<EncodedMessage> leaving = new ArrayList<>();
        private Position position = Position.NONE;

        boolean isEmpty() {
            return passengers.isEmpty();
        }

        /** Between turns. */
        void read() throws BrokerException {
            for (Passenger passenger : passengers) {
                passenger.examine(broker, crossing);
            }
        }

        @Nullable
        Batch toBatch(Confirmation held) {
            return leaving.isEmpty() ? null : new Batch(position, leaving, held);
        }
    }

    private final Source source;
    private final Works broker;
    private final Backlog backlog;
    private final Crossing crossing;
    private final Window window;
    private final Alarm endOfGathering;

    /** Oldest first. */
    private final Deque<Held> held = new ArrayDeque<>();

    private Reader reader;
    private boolean passesOverReturners;
    private Position last;
    private long gatheringSince;

    /** What has been taken and is not yet held. */
    private List<Passenger> boarding = List.of();

    /** Why the first message can neither go nor be moved out of the way. */
    private @Nullable String obstacle;

    Outflow(Source source, Backlog backlog, RunTerms terms) {
        this.source = source;
        this.backlog = backlog;
        broker = source.broker;
        crossing = new Crossing(source.site(), source.destination, terms);
        window = new Window(terms.probing());
        endOfGathering = broker.turns().newAlarm(() -> broker.turns().afterwards(source.onReady));
        last = new Position(terms.run(), 0);
        // A subscription has applied the selector already, when the message was sent.
        reader = attach(source.destination.isTopic() ? Selector.ALL : source.selector);
    }

    /** If it finds nothing, the source's {@code onReady} runs once there is a message and room for it. */
    Load take() throws BrokerException, IOException {
        if (obstacle != null && held.isEmpty()) {
            throw new BrokerException(BrokerException.Reason.LIMIT, obstacle);
        }
        Load load = new Load();
        long now = broker.turns().now();
        if (now >= gatheringSince && now < gatheringSince + GATHERING_MILLIS) {
            endOfGathering.ringBy(gatheringSince + GATHERING_MILLIS);
            return load;
        }
        long room = obstacle == null ? Math.min(window.room(), BATCH_WEIGHT) : 0;
        long readLimit = broker.inventory().bytesRead() + Turns.SLICE_BYTES;
        while (room > 0 && broker.inventory().bytesRead() < readLimit) {
            QueuedMessage message = backlog.dispatcher().take(reader);
            if (message == null) {
                gatheringSince = load.passengers.size() > 1 ? now : 0;
                break;
            }
            Passenger passenger = new Passenger(broker, message);
            load.passengers.add(passenger);
            room -= Window.weightOf(passenger.bytes);
        }
        if (load.isEmpty() && room > 0) {
            backlog.dispatcher().watch(reader, 1);
        }
        boarding = load.passengers;
        return load;
    }

    void hold(Load load) throws IOException {
        boarding = List.of();
        List<QueuedMessage> messages = new ArrayList<>(load.passengers.size());
        long weight = 0;
        for (Passenger passenger : load.passengers) {
            if (obstacle != null) {
                broker.inventory().enqueue(passenger.message);
            } else if (passenger.readdressed != null) {
                messages.add(passenger.message);
                load.leaving.add(passenger.readdressed);
                weight += Window.weightOf(passenger.bytes);
            } else if (passenger.refusal != null) {
                moveAside(passenger.message, passenger.refusal);
            } else {
                leaveBehind(passenger.message);
            }
        }
        if (!messages.isEmpty()) {
            last = last.next();
            load.position = last;
            log(messages, weight);
        }
    }

    void settle(Position arrived) {
        while (!held.isEmpty() && arrived.covers(held.element().position())) {
            Held batch = held.remove();
            broker.ledger().remove(batch.entryKey());
            batch.messages().forEach(broker.inventory()::consume);
            window.arrived(batch.weight(), broker.turns().now() - batch.at());
        }
        broker.turns().afterwards(source.onReady);
    }

    /** Leaves the batches in doubt, as a restart would find them. */
    void halt() {
        backlog.dispatcher().detach(reader);
        boarding.forEach(passenger -> broker.inventory().enqueue(passenger.message));
        for (Held batch : held) {
            broker.inDoubt().add(batch.entryKey(), batch.entry(), batch.messages());
        }
    }

    /** A batch of non-persistent messages needs no entry, since a crash takes them with it. */
    private void log(List<QueuedMessage> messages, long weight) {
        List<Long> keys = new ArrayList<>(messages.size());
        for (QueuedMessage message : messages) {
            if (message.isLogged()) {
                keys.add(message.key());
            }
        }
        Entry.Branch entry = new Entry.Branch(
                new BatchId(source.route, last).toBranch(), source.permissions.user(), List.of(), keys);
        long entryKey = Ledger.NO_KEY;
        if (!keys.isEmpty()) {
            entryKey = broker.ledger().put(entry);
            broker.ledger().requireSync();
        }
        held.add(
                new Held(last, entryKey, entry, messages, weight, broker.turns().now()));
        window.sent(weight);
    }

    private void moveAside(QueuedMessage message, String refusal) throws IOException {
        String failure = "Refused by the target of the bridge " + source.route.bridge() + ": " + refusal;
        if (!broker.transactions().deadLetter(message, failure)) {
            broker.inventory().enqueue(message);
            obstacle = "The first message in the " + backlog.identity().id() + " cannot be forwarded, and the disk is"
                    + " full or there is no dead-letter queue for it. Remove it, or raise the target's limit. "
                    + refusal;
        }
    }

    /** The message has come from the target. A topic's subscribers have their own copies, but a queue's has to stay. */
    private void leaveBehind(QueuedMessage message) {
        if (source.destination.isTopic()) {
            broker.inventory().consume(message);
            return;
        }
        broker.inventory().enqueue(message);
        if (!passesOverReturners) {
            LOG.log(
                    Level.WARNING,
                    () -> "The bridge " + source.route.bridge() + " leaves messages in the " + source.destination
                            + ", because they have come from its target and would go in a circle. To get them back there,"
                            + " have an application receive them and send them anew.");
            // From now on each message is read twice, which a queue that gets nothing from the target is spared.
            passesOverReturners = true;
            backlog.dispatcher().detach(reader);
            reader = attach(source.selector.and(
                    "it has not been at the target", other -> !crossing.hasBeenAtTarget(other.envelope())));
        }
    }

    private Reader attach(Selector selector) {
        Reader attached = new Reader(selector, Ordering.SEQUENTIAL, this, source.onReady);
        backlog.dispatcher().attach(attached);
        return attached;
    }
}
