package io.ferrymq.broker.transaction;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.ledger.Timing;
import io.ferrymq.broker.routing.Parcel;
import io.ferrymq.broker.routing.Router;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves waiting messages for an operator, or in from another broker, within the current turn, which makes each move atomic. */
public final class Transfers {
    /** How many of the first transfers were carried out, and why not the next. */
    public record Result(int count, @Nullable BrokerException refusal) {}

    private final Bodies bodies;
    private final Router router;
    private final Capacity capacity;

    public Transfers(Bodies bodies, Router router, Capacity capacity) {
        this.bodies = bodies;
        this.router = router;
        this.capacity = capacity;
    }

    /**
     * Goes as far as the targets' limits allow. That holds even where a policy would make room, since it would do so by
     * taking out the very messages that were moved. It throws only before it has changed anything.
     */
    public Result carryOut(List<Transfer> transfers) throws BrokerException, IOException {
        long diskBytes = 0;
        for (Transfer transfer : transfers) {
            EncodedMessage message = transfer.replacement();
            diskBytes += capacity.diskFor(message, message.envelope().persistent());
        }
        capacity.checkStaging(diskBytes);
        int count = 0;
        try {
            for (Transfer transfer : transfers) {
                carryOut(transfer);
                count++;
            }
            return new Result(count, null);
        } catch (BrokerException refusal) {
            return new Result(count, refusal);
        }
    }

    /** Routes all of a bridge's batch, or throws with nothing changed. The caller has checked where its messages go. */
    public void takeIn(List<EncodedMessage> messages) throws BrokerException, IOException {
        List<Parcel> parcels = new ArrayList<>(messages.size());
        long diskBytes = 0;
        for (EncodedMessage message : messages) {
            Envelope envelope = message.envelope();
            diskBytes += capacity.diskFor(message, envelope.persistent());
            parcels.add(parcelFor(envelope.destination(), message, envelope));
        }
        try {
            capacity.checkRoom(parcels, diskBytes, List.of());
        } catch (BrokerException refusal) {
            parcels.forEach(parcel -> bodies.release(parcel.body()));
            throw refusal;
        }
        for (Parcel parcel : parcels) {
            router.route(parcel);
        }
    }

    private void carryOut(Transfer transfer) throws BrokerException {
        EncodedMessage message = transfer.replacement();
        Backlog subscription = transfer.target().subscription();
        Backlog target = subscription != null
                ? subscription
                : router.openQueue(transfer.target().source());
        if (target.policy().hasLimit()) {
            target.warden().checkRoomFor(1, message.size());
        }
        transfer.original().backlog().remove(transfer.original());
        router.route(parcelFor(transfer.target().source(), message, message.envelope()), List.of(target));
    }

    /** Unlike {@link Parcel#of}, it leaves out any idempotency key, which was used when the message was first sent. */
    private Parcel parcelFor(Address destination, EncodedMessage message, Envelope envelope) {
        Timing timing = Timing.of(envelope, message.group());
        return new Parcel(destination, envelope.origin(), envelope.persistent(), timing, bodies.hold(message));
    }
}
