package io.ferrymq.simulation.forwarding;

import io.ferrymq.broker.forwarding.Relay;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.protocol.forwarding.Answer;
import io.ferrymq.protocol.forwarding.Batch;
import io.ferrymq.protocol.forwarding.BatchId;
import io.ferrymq.protocol.forwarding.Position;
import io.ferrymq.protocol.forwarding.RouteId;
import io.ferrymq.protocol.forwarding.RouteSource;
import io.ferrymq.protocol.forwarding.RouteTarget;
import io.ferrymq.protocol.forwarding.RunTerms;
import io.ferrymq.protocol.forwarding.Supply;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.protocol.link.SizeLimit;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.simulation.support.Dice;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Trace;
import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The connections of one relay. Both of its ends are remote, so it stands for a push and a pull alike. What the relay does
 * not wait for arrives when the run says so, in order, and perhaps after the relay has given up.
 */
final class Network implements Relay.Listener {
    static final SizeLimit LIMIT = new SizeLimit(700);

    private static final RouteId ROUTE = new RouteId(new UUID(1, 1), "test");

    private final Dice dice;
    private final Trace trace;
    private final Side from;
    private final Side to;
    private final Deque<Quietly.Call> toSource;
    private final Deque<Quietly.Call> toTarget;
    private final Deque<Quietly.Call> answers;
    private boolean lost;

    Network(Dice dice, Trace trace, Side from, Side to) {
        this.dice = dice;
        this.trace = trace;
        this.from = from;
        this.to = to;
        toSource = from.newConnection();
        toTarget = to.newConnection();
        answers = to.newConnection();
    }

    /** The brokers never hear that a connection is lost, so only the next claim ends its own. */
    Relay connect(Supply supply) throws BrokerException {
        RouteSource source = from.call(() -> from.connect().claimSource(ROUTE, supply, () -> {}));
        RouteTarget target = to.call(() -> to.connect().claimTarget(ROUTE, supply.source(), () -> {}));
        for (int left = dice.below(3); left > 0; left--) {
            (dice.oneIn(2) ? from : to).receive();
        }
        return new Relay(
                new SlowSource(source),
                new SlowTarget(target),
                supply.source(),
                () -> ByteBuffer.wrap(dice.bytes(Long.BYTES)).getLong(),
                this);
    }

    /** Loses the latest of the requests that are on their way. */
    void lose() {
        lost = true;
        for (Deque<Quietly.Call> requests : List.of(toSource, toTarget)) {
            for (int left = dice.below(requests.size() + 1); left > 0; left--) {
                requests.removeLast();
            }
        }
    }

    @Override
    public void ready() {}

    @Override
    public void forwarded(int messages) {
        trace.note(Event.BATCH_FORWARDED, messages);
    }

    @Override
    public void heldUp(String why) {
        trace.note(Event.BATCH_HELD_UP);
    }

    private final class SlowSource implements RouteSource {
        private final RouteSource real;

        SlowSource(RouteSource real) {
            this.real = real;
        }

        @Override
        public UUID site() {
            return real.site();
        }

        @Override
        public void check() throws BrokerException {
            from.run(real::check);
        }

        @Override
        public Confirmation resolve(Position arrived) throws BrokerException {
            while (!toSource.isEmpty()) {
                from.run(toSource.remove());
            }
            for (Entry entry : from.machine.history.liveEntries()) {
                BatchId held = entry instanceof Entry.Branch branch ? BatchId.in(branch.id()) : null;
                if (held != null) {
                    trace.note(
                            arrived.covers(held.position())
                                    ? Event.BATCH_IN_DOUBT_HAD_ARRIVED
                                    : Event.BATCH_SENT_AGAIN);
                }
            }
            Confirmation resolved = from.call(() -> real.resolve(arrived));
            return () -> from.run(resolved::await);
        }

        @Override
        public void start(RunTerms terms) throws BrokerException {
            from.run(() -> real.start(terms));
        }

        @Override
        public @Nullable Batch poll() throws BrokerException {
            Batch batch = from.call(() -> Optional.ofNullable(real.poll())).orElse(null);
            return batch == null
                    ? null
                    : new Batch(batch.position(), batch.messages(), () -> from.run(batch.held()::await));
        }

        @Override
        public void settle(Position arrived) {
            toSource.add(() -> real.settle(arrived));
        }
    }

    private final class SlowTarget implements RouteTarget {
        private final RouteTarget real;

        SlowTarget(RouteTarget real) {
            this.real = real;
        }

        @Override
        public UUID site() {
            return real.site();
        }

        @Override
        public void check() {}

        @Override
        public Position position() {
            return real.position();
        }

        @Override
        public SizeLimit sizeLimit() {
            return LIMIT;
        }

        @Override
        public Answer append(Position position, List<EncodedMessage> messages) {
            SlowAnswer answer = new SlowAnswer();
            toTarget.add(() -> answer.unlessRefused(() -> {
                Answer taken = real.append(position, messages);
                trace.noteIf(lost, Event.LATE_BATCH_TAKEN);
                answers.add(() -> answer.unlessRefused(() -> {
                    taken.await();
                    answer.atHand = true;
                }));
            }));
            return answer;
        }
    }

    private final class SlowAnswer implements Answer {
        private boolean atHand;
        private @Nullable BrokerException refusal;

        void unlessRefused(Quietly.Call call) throws BrokerException {
            try {
                call.run();
            } catch (BrokerException e) {
                trace.noteIf(e.reason() == BrokerException.Reason.IN_USE, Event.LATE_BATCH_REFUSED);
                refusal = e;
                atHand = true;
                throw e;
            }
        }

        @Override
        public boolean isAtHand() {
            return atHand;
        }

        @Override
        public void await() throws BrokerException {
            if (refusal != null) {
                throw refusal;
            }
        }
    }
}
