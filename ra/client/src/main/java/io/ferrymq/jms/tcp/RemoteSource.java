package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.forwarding.Batch;
import io.ferrymq.protocol.forwarding.Position;
import io.ferrymq.protocol.forwarding.RouteSource;
import io.ferrymq.protocol.forwarding.RunTerms;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.message.Values;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The source of a route that pulls. The broker sends batches unasked, until its window is full. Thread-safe. */
final class RemoteSource extends RemoteEnd implements RouteSource {
    private final Queue<Batch> atHand = new ConcurrentLinkedQueue<>();
    private final UUID site;
    private volatile long run;

    RemoteSource(BrokerUrl url, Line line, Command.ClaimSource claim, Runnable onReady) throws BrokerException {
        super(url, line, onReady);
        site = Line.decode(call(claim), Values::readUuid);
    }

    @Override
    public UUID site() {
        return site;
    }

    @Override
    public Confirmation resolve(Position arrived) throws BrokerException {
        run = Position.NONE.run();
        call(new Command.Resolve(arrived));
        atHand.clear();
        return Confirmation.DONE;
    }

    @Override
    public void start(RunTerms terms) throws BrokerException {
        run = terms.run();
        call(new Command.StartRun(terms));
    }

    @Override
    public @Nullable Batch poll() throws BrokerException {
        check();
        return atHand.poll();
    }

    @Override
    public void settle(Position arrived) {
        line.note(new Command.Settle(arrived));
        line.outlet.flush();
    }

    /** What belongs to an earlier run has been taken back. */
    void forwarded(Event.Forward batch) {
        if (batch.position().run() == run) {
            atHand.add(new Batch(batch.position(), batch.messages(), Confirmation.DONE));
            onReady.run();
        }
    }
}
