package io.ferrymq.broker.transaction;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.Departures;
import io.ferrymq.broker.backlog.Fate;
import io.ferrymq.broker.backlog.Identity;
import io.ferrymq.broker.backlog.Inventory;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.ledger.Timing;
import io.ferrymq.broker.names.Names;
import io.ferrymq.broker.routing.Parcel;
import io.ferrymq.broker.routing.Router;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.DeadLetters;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.store.Room;
import io.ferrymq.store.Store;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Moves a message that cannot stay to a dead-letter or expiry queue, with a note of why. Used within turns. */
final class Removals implements Departures.Mover {
    /** Operators see failures grouped by what comes before the colon. */
    private static final String EXPIRED = "Expired: its time to live ran out before it was consumed.";

    private static final String OVERFLOW = "Overflow: it was the oldest message at its policy's limit.";

    private final Store store;
    private final Bodies bodies;
    private final Inventory inventory;
    private final Router router;

    Removals(Store store, Bodies bodies, Inventory inventory, Router router) {
        this.store = store;
        this.bodies = bodies;
        this.inventory = inventory;
        this.router = router;
    }

    @Override
    public boolean hasRoomFor(long bytes) throws IOException {
        return store.roomFor(bytes) != Room.NONE;
    }

    @Override
    public void move(QueuedMessage message, Fate fate) throws IOException {
        Backlog origin = message.backlog();
        if (fate == Fate.EXPIRED) {
            move(message, fate, origin.policy().expiryQueueOf(origin.identity().name()), message.failures(), EXPIRED);
        } else {
            deadLetter(message, message.failures(), OVERFLOW);
        }
    }

    /** Returns the dead letter's envelope. */
    Envelope deadLetter(QueuedMessage message, int attempts, String failure) throws IOException {
        Address queue = Names.deadLetterQueueOf(message.backlog().identity().name());
        return move(message, Fate.DEAD_LETTERED, queue, attempts, failure);
    }

    /** Both halves of the move are in one turn, so no crash can leave two copies or none. */
    private Envelope move(QueuedMessage message, Fate fate, Address queue, int attempts, String failure)
            throws IOException {
        EncodedMessage original = bodies.readHeld(message.body());
        Identity origin = message.backlog().identity();
        BacklogId id = origin.id();
        Map<String, @Nullable Object> properties = original.properties();
        properties.put(DeadLetters.ORIGIN, origin.name());
        properties.put(DeadLetters.ATTEMPTS, attempts);
        properties.put(DeadLetters.FAILURE, failure);
        properties.compute(
                DeadLetters.SUBSCRIPTION, (name, stale) -> id.kind().isSubscription() ? DeadLetters.markOf(id) : null);
        Envelope envelope = original.envelope().withoutExpiration();
        EncodedMessage letter =
                EncodedMessage.encode(envelope, original.labels(), properties, original.bodyType(), original.body());
        inventory.consume(message, fate);
        Timing timing = new Timing(envelope.priority(), 0, 0, original.group());
        router.route(new Parcel(queue, envelope.origin(), envelope.persistent(), timing, bodies.hold(letter)));
        return envelope;
    }
}
