package io.ferrymq.broker.transaction;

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
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.store.Room;
import io.ferrymq.store.Store;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of a message whose consumer failed: another attempt, or the dead-letter queue. */
final class Failures {
    private static final Logger LOG = System.getLogger(Failures.class.getName());

    private static final int MOST_FAILURE_CHARACTERS = 1000;

    private final Store store;
    private final Bodies bodies;
    private final Inventory inventory;
    private final Router router;

    Failures(Store store, Bodies bodies, Inventory inventory, Router router) {
        this.store = store;
        this.bodies = bodies;
        this.inventory = inventory;
        this.router = router;
    }

    void handle(BrokerReceipt receipt) throws IOException {
        handle(receipt, true);
    }

    /** Never dead-letters: the message may be innocent, and its excuse lost with the connection. */
    void handleAbandoned(BrokerReceipt receipt) throws IOException {
        handle(receipt, false);
    }

    private void handle(BrokerReceipt receipt, boolean mayDeadLetter) throws IOException {
        QueuedMessage message = receipt.message;
        if (receipt.excuseMillis != Receipt.NOT_EXCUSED) {
            inventory.offerAsRedelivered(message, receipt.excuseMillis);
            return;
        }
        Identity origin = message.backlog().identity();
        int failures = message.failures() + 1;
        if (mayDeadLetter && failures >= receipt.retries.maxAttempts() && origin.hasDeadLetterQueue()) {
            EncodedMessage original = bodies.readHeld(message.body());
            // On a full disk the message stays where it is, and moves after a later failure.
            if (store.roomFor(original.size()) != Room.NONE) {
                deadLetter(message, original, failures, Text.oneLine(receipt.failure, MOST_FAILURE_CHARACTERS));
                return;
            }
        }
        inventory.retry(message, receipt.retries.delayMillisAfter(failures));
    }

    /** Both halves of the move are in one turn, so no crash can leave two copies or none. */
    private void deadLetter(QueuedMessage message, EncodedMessage original, int failures, String failure)
            throws IOException {
        String origin = message.backlog().identity().name();
        Map<String, @Nullable Object> properties = original.properties();
        properties.put(DeadLetters.ORIGIN, origin);
        properties.put(DeadLetters.ATTEMPTS, failures);
        properties.put(DeadLetters.FAILURE, failure);
        BacklogId id = message.backlog().identity().id();
        properties.compute(
                DeadLetters.SUBSCRIPTION, (name, stale) -> id.kind().isSubscription() ? DeadLetters.markOf(id) : null);
        Envelope envelope = original.envelope().withoutExpiration();
        EncodedMessage letter =
                EncodedMessage.encode(envelope, original.labels(), properties, original.bodyType(), original.body());
        Address queue = Names.deadLetterQueueOf(origin);

        inventory.consume(message, Fate.DEAD_LETTERED);
        Timing timing = new Timing(envelope.priority(), 0, 0, original.group());
        router.route(new Parcel(queue, envelope.origin(), envelope.persistent(), timing, bodies.hold(letter)));
        LOG.log(
                Level.WARNING,
                () -> "Message " + envelope.messageId() + " is now in the " + queue + ", after attempt " + failures
                        + ". The last failure: " + failure);
    }
}
