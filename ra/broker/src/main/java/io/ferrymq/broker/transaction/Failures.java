package io.ferrymq.broker.transaction;

import io.ferrymq.broker.backlog.Inventory;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Alarm;
import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.names.Names;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.support.RationedLog;
import io.ferrymq.protocol.support.Text;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Decides what becomes of a message whose consumer failed: another attempt, or the dead-letter queue. Of the consumer's
 * terms and the policy's, the fewer attempts and the longer delay hold. Guarded by {@link Turns}.
 */
final class Failures {
    private static final int MOST_FAILURE_CHARACTERS = 1000;

    /** A failed attempt, with the number that it has among its message's. */
    private record Failure(BrokerReceipt receipt, int number) {}

    private final RationedLog log = new RationedLog(Failures.class);
    private final Bodies bodies;
    private final Inventory inventory;
    private final Removals removals;
    private final Alarm alarm;

    /** Last attempts that were too many for the turn of their rollback, since each move reads and writes a body. */
    private final Deque<Failure> postponed = new ArrayDeque<>();

    Failures(Turns turns, Bodies bodies, Inventory inventory, Removals removals) {
        this.bodies = bodies;
        this.inventory = inventory;
        this.removals = removals;
        alarm = turns.newAlarm(this::movePostponed);
    }

    void handle(List<BrokerReceipt> receipts) throws IOException {
        Deque<Failure> last = new ArrayDeque<>();
        for (BrokerReceipt receipt : receipts) {
            Failure failure = new Failure(receipt, receipt.message.failures() + 1);
            if (isLast(failure)) {
                last.add(failure);
            } else {
                offerAgain(failure);
            }
        }
        moveSliceOf(last);
        for (Failure failure : last) {
            inventory.holdBack(failure.receipt.message, failure.number);
            postponed.add(failure);
            alarm.ringBy(0);
        }
    }

    /** Never dead-letters: the message may be innocent, and its excuse lost with the connection. */
    void handleAbandoned(BrokerReceipt receipt) {
        offerAgain(new Failure(receipt, receipt.message.failures() + 1));
    }

    boolean deadLetterAtOnce(QueuedMessage message, String failure) throws IOException {
        boolean possible =
                message.backlog().identity().hasDeadLetterQueue() && removals.hasRoomFor(bodies.sizeOf(message.body()));
        if (possible) {
            deadLetter(message, message.failures() + 1, failure);
        }
        return possible;
    }

    private static boolean isLast(Failure failure) {
        BrokerReceipt receipt = failure.receipt;
        return receipt.excuseMillis == Receipt.NOT_EXCUSED
                && (failure.number >= receipt.retries.maxAttempts() || receipt.isLastAttempt())
                && receipt.message.backlog().identity().hasDeadLetterQueue();
    }

    private void offerAgain(Failure failure) {
        BrokerReceipt receipt = failure.receipt;
        if (receipt.excuseMillis != Receipt.NOT_EXCUSED) {
            inventory.offerAsRedelivered(receipt.message, receipt.excuseMillis);
            return;
        }
        RetryPolicy laidDown = receipt.message.backlog().policy().retries();
        inventory.offerAgain(
                receipt.message,
                failure.number,
                Math.max(receipt.retries.delayMillisAfter(failure.number), laidDown.delayMillisAfter(failure.number)));
    }

    private void movePostponed() throws IOException {
        moveSliceOf(postponed);
        if (!postponed.isEmpty()) {
            alarm.ringBy(0);
        }
    }

    private void moveSliceOf(Deque<Failure> last) throws IOException {
        long bytes = 0;
        for (int left = Turns.SLICE; left > 0 && bytes < Turns.SLICE_BYTES && !last.isEmpty(); left--) {
            Failure failure = last.remove();
            QueuedMessage message = failure.receipt.message;
            int size = bodies.sizeOf(message.body());
            if (removals.hasRoomFor(bytes + size)) {
                deadLetter(message, failure.number, Text.oneLine(failure.receipt.failure, MOST_FAILURE_CHARACTERS));
                bytes += size;
            } else {
                // On a full disk the message stays where it is, and moves after a later failure.
                offerAgain(failure);
            }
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
