package io.ferrymq.broker.backlog;

import io.ferrymq.broker.ledger.Body;
import io.ferrymq.broker.ledger.Timing;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.store.table.LongTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A backlog's ready messages, in one table for each priority. A message whose body is only on disk is just a row, of
 * 28 bytes. Owned by its {@link Backlog}.
 */
final class Lanes {
    static final int HIGHEST_PRIORITY = Envelope.HIGHEST_PRIORITY;

    private static final int EXPIRATION = 0;
    private static final int GROUP = 1;

    private final Backlog backlog;
    private final List<@Nullable LongTable<QueuedMessage>> tables =
            new ArrayList<>(Collections.nCopies(HIGHEST_PRIORITY + 1, null));
    /** One bit for each priority that has messages. */
    private int occupied;

    private int size;

    Lanes(Backlog backlog) {
        this.backlog = backlog;
    }

    int size() {
        return size;
    }

    /** Returns the highest priority up to this one that has messages, or -1. */
    int priorityAtOrBelow(int priority) {
        return 31 - Integer.numberOfLeadingZeros(occupied & ((1 << (priority + 1)) - 1));
    }

    void add(QueuedMessage message) {
        LongTable<QueuedMessage> lane = lane(message.priority);
        lane.insert(message.key);
        lane.set(EXPIRATION, message.expiration);
        lane.set(GROUP, message.group);
        lane.attach(message.fitsInRow() ? null : message);
        occupied |= 1 << message.priority;
        size++;
    }

    void remove(QueuedMessage message) {
        LongTable<QueuedMessage> lane = lane(message.priority);
        if (!lane.seek(message.key)) {
            throw new IllegalStateException("Message " + message.key + " is not in its lane");
        }
        lane.remove();
        if (lane.size() == 0) {
            occupied &= ~(1 << message.priority);
        }
        size--;
    }

    @Nullable
    QueuedMessage at(Place place) {
        LongTable<QueuedMessage> lane = lane(place.priority());
        return lane.seek(place.key()) ? current(lane, place.priority()) : null;
    }

    /** Returns the next message in delivery order. */
    @Nullable
    QueuedMessage after(Place place) {
        for (int priority = priorityAtOrBelow(place.priority());
                priority >= 0;
                priority = priorityAtOrBelow(priority - 1)) {
            QueuedMessage message = after(priority, priority == place.priority() ? place.key() : LongTable.START);
            if (message != null) {
                return message;
            }
        }
        return null;
    }

    /** Returns the next message of this priority. */
    @Nullable
    QueuedMessage after(int priority, long key) {
        LongTable<QueuedMessage> lane = lane(priority);
        return lane.seekAfter(key) ? current(lane, priority) : null;
    }

    private QueuedMessage current(LongTable<QueuedMessage> lane, int priority) {
        QueuedMessage message = lane.attachment();
        if (message != null) {
            return message;
        }
        Timing timing = new Timing(priority, lane.get(EXPIRATION), 0, (int) lane.get(GROUP));
        return new QueuedMessage(backlog, lane.key(), Keeping.LOGGED, timing, Body.inMessageEntry(lane.key()));
    }

    private LongTable<QueuedMessage> lane(int priority) {
        LongTable<QueuedMessage> lane = tables.get(priority);
        if (lane == null) {
            lane = new LongTable<>(2);
            tables.set(priority, lane);
        }
        return lane;
    }
}
