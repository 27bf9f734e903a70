package io.ferrymq.simulation.forwarding;

import io.ferrymq.broker.forwarding.Relay;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.policy.Policies;
import io.ferrymq.protocol.admin.DeadLetters;
import io.ferrymq.protocol.forwarding.ForwardingLink;
import io.ferrymq.protocol.forwarding.Supply;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.simulation.support.Dice;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Invariant;
import io.ferrymq.simulation.support.Trace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One seed's route: a producer at the source, a consumer at the target, and faults everywhere; then a drain without them. */
public final class Voyage {
    private static final SubscriptionName BRIDGE = new SubscriptionName("", "bridge");
    private static final SubscriptionName READER = new SubscriptionName("", "reader");

    /** Longer than a relay ever rests. */
    private static final int REST_MILLIS = 2000;

    /** More than a relay needs to get a message across, even if the target refuses a batch first. */
    private static final int MOST_QUIET_STEPS = 15;

    private final Dice dice;
    private final Trace trace;
    private final Side from;
    private final Side to;
    private final Address destination;
    private final Waybills waybills = new Waybills();
    private @Nullable Network network;
    private @Nullable Relay relay;
    private long now;

    public Voyage(long seed, Trace trace) {
        this.trace = trace;
        dice = new Dice(seed);
        from = new Side(dice, trace);
        to = new Side(dice, trace);
        destination = dice.oneIn(4) ? Address.topic("goods") : Address.queue("goods");
        String limit = Integer.toString(dice.among(1, 4, 1000, 1000));
        to.machine.setPolicies(Policies.in(Map.of("queue.#.maxMessages", limit, "topic.#.maxMessages", limit)));
    }

    public void run() {
        for (Side side : List.of(from, to)) {
            side.machine.start();
            while (!attempt(() -> subscribe(side))) {
                side.restart();
            }
        }
        for (int left = dice.between(100, 500); left > 0; left--) {
            act();
            restartWhatIsDown();
        }
        for (Side side : List.of(from, to)) {
            side.machine.ceaseFaults();
            // A failure may not have come to light yet.
            side.machine.clock.advance(1000);
        }
        restartWhatIsDown();
        try {
            drain();
        } catch (BrokerException e) {
            throw Invariant.ONLY_A_FAULT_STOPS_THE_BROKER.broken("the drain fails", e);
        }
    }

    private void act() {
        int roll = dice.below(100);
        Side either = dice.oneIn(2) ? from : to;
        if (roll < 15) {
            attempt(this::produce);
        } else if (roll < 40) {
            stepRelay();
        } else if (roll < 72) {
            either.receive();
        } else if (roll < 86) {
            attempt(() -> consume(to, requestAt(to), waybills::arrive));
        } else if (roll < 90) {
            either.machine.threads.runUpkeep();
        } else if (roll < 95) {
            pass(either, dice.among(1, 30, 600));
        } else if (roll < 99) {
            disconnect();
        } else {
            either.machine.crash();
        }
    }

    private void produce() throws BrokerException {
        ForwardingLink link = from.connect();
        Map<EncodedMessage, Confirmation> sent = new LinkedHashMap<>();
        for (int left = dice.between(1, 4); left > 0; left--) {
            byte[] body = dice.bytes(dice.oneIn(25) ? Network.LIMIT.maxMessageBytes() : dice.below(200));
            EncodedMessage message = waybills.write(destination, !dice.oneIn(4), body, dice.oneIn(3));
            sent.put(message, from.call(() -> link.send(message)));
        }
        for (Map.Entry<EncodedMessage, Confirmation> send : sent.entrySet()) {
            from.run(send.getValue()::await);
            waybills.confirm(send.getKey());
        }
        link.close();
    }

    private void stepRelay() {
        if (!attempt(() -> connectedRelay().step(now))) {
            disconnect();
        }
    }

    private Relay connectedRelay() throws BrokerException {
        if (relay == null) {
            network = new Network(dice, trace, from, to);
            relay = network.connect(new Supply(destination, "", BRIDGE));
        }
        return relay;
    }

    private void disconnect() {
        if (network != null) {
            network.lose();
        }
        network = null;
        relay = null;
    }

    /** Takes a few messages, and returns whether there were any. */
    private boolean consume(Side side, FeedRequest request, Consumer<EncodedMessage> judge) throws BrokerException {
        ForwardingLink link = side.connect();
        int count = 0;
        Feed feed = side.call(() -> link.openFeed(request, () -> {}));
        for (int most = dice.between(1, 6); count < most; count++) {
            Delivery delivery =
                    side.call(() -> Optional.ofNullable(feed.fetch())).orElse(null);
            if (delivery == null) {
                break;
            }
            judge.accept(delivery.message());
            side.run(() -> link.acknowledge(delivery.receipt(), false).await());
            waybills.end(delivery.message());
        }
        link.close();
        return count > 0;
    }

    private void subscribe(Side side) throws BrokerException {
        ForwardingLink link = side.connect();
        side.call(() -> link.openFeed(requestAt(side), () -> {}));
        link.close();
        side.run(() -> side.machine.broker().site());
    }

    private FeedRequest requestAt(Side side) {
        return request(destination, new SubscriptionTerms(side.equals(from) ? BRIDGE : READER, true, false, 0));
    }

    private static FeedRequest request(Address source, SubscriptionTerms terms) {
        return new FeedRequest(source, "", terms, RetryPolicy.AT_ONCE, Ordering.SEQUENTIAL, false);
    }

    private void restartWhatIsDown() {
        for (Side side : List.of(from, to)) {
            side.machine.look();
            if (side.machine.isDown()) {
                disconnect();
                waybills.excuseNonPersistent();
                side.restart();
            }
        }
    }

    private void drain() throws BrokerException {
        boolean cramped = from.machine.space.isLimited() || to.machine.space.isLimited();
        for (int quiet = 0; quiet < MOST_QUIET_STEPS; quiet++) {
            stepRelay();
            while (from.receive() || to.receive()) {
                // All that is on its way arrives.
            }
            while (consume(to, requestAt(to), waybills::arrive)) {
                quiet = 0;
            }
            pass(from, REST_MILLIS);
            pass(to, REST_MILLIS);
        }
        disconnect();
        Invariant.PREPARED_BRANCHES_SURVIVE.check(
                connectedRelay().windDown(now), () -> "a new relay has batches on their way");
        Address deadLetters = Address.queue("DLQ.goods" + (destination.isTopic() ? ".bridge" : ""));
        while (consume(from, request(deadLetters, SubscriptionTerms.PLAIN), this::judgeDeadLetter)) {
            // Each is judged.
        }
        // On a small disk, a broker may never have room for a message.
        while (cramped && consume(from, requestAt(from), waybills::see)) {
            // Each is judged.
        }
        waybills.checkAllSeen();
        checkNothingIsLeft();
    }

    private void judgeDeadLetter(EncodedMessage letter) {
        trace.note(Event.TOO_LARGE_TO_FORWARD);
        Invariant.ONE_DEAD_LETTER.check(
                letter.body().remaining() == Network.LIMIT.maxMessageBytes(), () -> "a message that fits is dead");
        Invariant.ATTEMPTS_STAY_COUNTED.check(
                Objects.equals(letter.properties().get(DeadLetters.ATTEMPTS), 1),
                () -> "an outage has counted an attempt");
        waybills.see(letter);
    }

    private void checkNothingIsLeft() {
        for (Side side : List.of(from, to)) {
            List<Entry> left = side.machine.history.liveEntries().stream()
                    .filter(entry -> entry instanceof Entry.Message
                            || entry instanceof Entry.Body
                            || entry instanceof Entry.Branch)
                    .toList();
            Invariant.DRAINING_GIVES_THE_DISK_BACK.check(left.isEmpty(), () -> "the store still holds " + left);
        }
    }

    private void pass(Side side, int millis) {
        now += millis;
        side.machine.clock.advance(millis);
    }

    /** A broker that stops without a reason breaks an invariant where it is called. */
    private static boolean attempt(Quietly.Call call) {
        try {
            call.run();
            return true;
        } catch (BrokerException e) {
            return false;
        }
    }
}
