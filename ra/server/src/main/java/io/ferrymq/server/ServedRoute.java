package io.ferrymq.server;

import io.ferrymq.broker.Confirmer;
import io.ferrymq.protocol.forwarding.Batch;
import io.ferrymq.protocol.forwarding.ForwardingLink;
import io.ferrymq.protocol.forwarding.RouteEnd;
import io.ferrymq.protocol.forwarding.RouteSource;
import io.ferrymq.protocol.forwarding.RouteTarget;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.ProtocolException;
import io.ferrymq.protocol.wire.Request;
import io.ferrymq.protocol.wire.Standing;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the commands of a bridge at another broker, on the one end of a route that its connection has claimed.
 * Owned by the event loop.
 */
final class ServedRoute {
    /** This much shares one sync, and then the loop's other connections get their turn. */
    private static final int MOST_UNWRITTEN_BYTES = 1 << 20;

    private final ForwardingLink link;
    private final Peer peer;
    private final Confirmer.Caller confirmer;
    private final AtomicBoolean pushScheduled = new AtomicBoolean();

    /** Batches whose holding is on disk, in their order. */
    private final Deque<Batch> ready = new ArrayDeque<>();

    private @Nullable RouteEnd end;
    private @Nullable RouteSource running;

    /** Of those, and of the ones that wait for the disk. */
    private long unwrittenBytes;

    private boolean writingBulk;

    ServedRoute(ForwardingLink link, Peer peer, Confirmer.Caller confirmer) {
        this.link = link;
        this.peer = peer;
        this.confirmer = confirmer;
    }

    void claim(long number, Command.ClaimSource claim) throws BrokerException {
        running = null;
        RouteSource source = link.claimSource(claim.route(), claim.supply(), this::schedulePush);
        end = source;
        peer.reply(number, out -> out.putUuid(source.site()));
    }

    void claim(long number, Command.ClaimTarget claim) throws BrokerException {
        running = null;
        RouteTarget target = link.claimTarget(claim.route(), claim.destination(), () -> {});
        end = target;
        peer.reply(number, new Standing(target.site(), target.position())::write);
    }

    Confirmation append(Command.Append append) throws BrokerException, ProtocolException {
        return claimed(RouteTarget.class).append(append.position(), append.messages());
    }

    Confirmation resolve(Command.Resolve resolve) throws BrokerException, ProtocolException {
        running = null;
        return claimed(RouteSource.class).resolve(resolve.arrived());
    }

    void start(Command.StartRun start) throws BrokerException, ProtocolException {
        RouteSource source = claimed(RouteSource.class);
        source.start(start.terms());
        running = source;
        schedulePush();
    }

    void settle(Command.Settle settle) throws BrokerException, ProtocolException {
        claimed(RouteSource.class).settle(settle.arrived());
    }

    /** May be called from any thread. */
    void schedulePush() {
        if (pushScheduled.compareAndSet(false, true)) {
            peer.later(this::push);
        }
    }

    private <T> T claimed(Class<T> kind) throws ProtocolException {
        if (!kind.isInstance(end)) {
            throw new ProtocolException("a command for an end of a route that it has not claimed");
        }
        return kind.cast(end);
    }

    private void push() {
        pushScheduled.set(false);
        try {
            while (running != null && unwrittenBytes < MOST_UNWRITTEN_BYTES && !writingBulk && peer.isKeepingUp()) {
                Batch batch = running.poll();
                if (batch == null) {
                    return;
                }
                unwrittenBytes += batch.bytes();
                confirmer.add(batch.held(), failure -> held(batch, failure));
            }
        } catch (BrokerException e) {
            running = null;
            peer.send(Event.Refusal.of(Request.NO_REPLY, e));
        }
    }

    private void held(Batch batch, @Nullable BrokerException failure) {
        if (failure != null) {
            peer.close();
            return;
        }
        ready.add(batch);
        write();
    }

    /** No batch may overtake one that goes in fragments. */
    private void write() {
        while (!writingBulk && !ready.isEmpty()) {
            Batch batch = ready.remove();
            unwrittenBytes -= batch.bytes();
            writingBulk = !peer.send(new Event.Forward(batch.position(), batch.messages()), this::bulkWritten);
        }
        schedulePush();
    }

    private void bulkWritten() {
        writingBulk = false;
        write();
    }
}
