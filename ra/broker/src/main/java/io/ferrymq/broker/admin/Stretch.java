package io.ferrymq.broker.admin;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.Place;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.names.Names;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.EncodedMessage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * As many of a backlog's waiting and delayed messages as one step should handle. They are noted in a turn, and read
 * after it.
 *
 * @param isLast whether the backlog has no more
 */
record Stretch(List<Waiting> messages, boolean isLast) {
    /** A message, with what a later turn could change of it. */
    record Waiting(QueuedMessage message, int deliveryCount, long notBefore) {
        Place place() {
            return Place.of(message);
        }

        /** Returns null unless the message is still there, has not expired, and is selected. */
        @Nullable
        EncodedMessage readIf(Filter filter, Workings broker) throws BrokerException {
            EncodedMessage encoded = message.hasExpiredBy(broker.turns().now()) ? null : broker.read(message);
            return encoded != null && filter.selects(encoded, deliveryCount) ? encoded : null;
        }
    }

    /**
     * Takes a turn of its own.
     *
     * @param highestKey leaves out what arrived later
     * @param forReading whether to bound the size of the messages too
     */
    static Stretch after(Place place, Workings broker, Backlog backlog, long highestKey, boolean forReading)
            throws BrokerException {
        Turns.giveWay();
        return broker.turns().query(() -> {
            if (backlog.isDeleted()) {
                throw Names.invalid("The " + backlog.identity().id() + " has been deleted.");
            }
            List<Waiting> messages = new ArrayList<>();
            long bytes = 0;
            QueuedMessage next = backlog.waitingAfter(place);
            while (next != null && messages.size() < Turns.SLICE && bytes < Turns.SLICE_BYTES) {
                Place passed = Place.of(next);
                if (next.key() <= highestKey) {
                    messages.add(new Waiting(next, broker.inventory().deliveryCount(next), next.notBefore()));
                    bytes += forReading ? broker.bodies().sizeOf(next.body()) : 0;
                }
                next = backlog.waitingAfter(next.key() <= highestKey ? passed : passed.endOfPriority());
            }
            return new Stretch(messages, next == null);
        });
    }

    /** Returns where to go on once this many of the messages have been examined, or null if that was all. */
    @Nullable
    Place placeAfter(int examined) {
        return isLast && examined == messages.size()
                ? null
                : messages.get(examined - 1).place();
    }
}
