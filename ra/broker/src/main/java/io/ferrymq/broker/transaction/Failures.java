package io.ferrymq.broker.transaction;

import io.ferrymq.broker.backlog.Inventory;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.names.Names;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.support.RationedLog;
import io.ferrymq.protocol.support.Text;
import java.io.IOException;
import java.lang.System.Logger.Level;

/**
 * Decides what becomes of a message whose consumer failed: another attempt, or the dead-letter queue. Of the consumer's
 * terms and the policy's, the fewer attempts and the longer delay hold.
 */
final class Failures {
    private static final int MOST_FAILURE_CHARACTERS = 1000;

    private final RationedLog log = new RationedLog(Failures.class);
    private final Bodies bodies;
    private final Inventory inventory;
    private final Removals removals;

    Failures(Bodies bodies, Inventory inventory, Removals removals) {
        this.bodies = bodies;
        this.inventory = inventory;
        this.removals = removals;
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
        RetryPolicy laidDown = message.backlog().policy().retries();
        int failures = message.failures() + 1;
        // On a full disk the message stays where it is, and moves after a later failure.
        if (mayDeadLetter
                && (failures >= receipt.retries.maxAttempts() || receipt.isLastAttempt())
                && message.backlog().identity().hasDeadLetterQueue()
                && removals.hasRoomFor(bodies.sizeOf(message.body()))) {
            deadLetter(message, failures, Text.oneLine(receipt.failure, MOST_FAILURE_CHARACTERS));
        } else {
            inventory.retry(
                    message, Math.max(receipt.retries.delayMillisAfter(failures), laidDown.delayMillisAfter(failures)));
        }
    }

    private void deadLetter(QueuedMessage message, int failures, String failure) throws IOException {
        Envelope letter = removals.deadLetter(message, failures, failure);
        Address queue = Names.deadLetterQueueOf(message.backlog().identity().name());
        log.log(
                Level.WARNING,
                () -> "Message " + letter.messageId() + " is now in the " + queue + ", after attempt " + failures
                        + ". Mend the cause, and send it back with ferry.jar redrive or the console. The last failure: "
                        + failure);
    }
}
