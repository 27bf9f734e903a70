package io.ferrymq.broker.backlog;

import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.store.table.LongTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A backlog's ready messages, in one table of {@link Row}s for each priority. Owned by its {@link Backlog}. */
final class Lanes {
    static final int HIGHEST_PRIORITY = Envelope.HIGHEST_PRIORITY;

    private final Backlog backlog;
    private final Inventory inventory;
    private final List<@Nullable LongTable<Object>> tables =
            new ArrayList<>(Collections.nCopies(HIGHEST_PRIORITY + 1, null));
    /** One bit for each priority that has messages. */
    private int occupied;

    private int size;
    private boolean weighing;
    private long bytes;

    Lanes(Backlog backlog, Inventory inventory) {
        this.inventory = inventory;
        this.backlog = backlog;
    }

    int size() {
        return size;
    }

    /** Returns the size of the messages, or zero if nobody has asked to {@linkplain #startWeighing weigh} them. */
    long bytes() {
        return bytes;
    }

    void startWeighing() {
        if (!weighing) {
            weighing = true;
            for (QueuedMessage next = after(Place.FRONT); next != null; next = after(Place.of(next))) {
                bytes += inventory.sizeOf(next.body);
            }
        }
    }

    /** Returns the highest priority up to this one that has messages, or -1. */
    int priorityAtOrBelow(int priority) {
        return 31 - Integer.numberOfLeadingZeros(occupied & ((1 << (priority + 1)) - 1));
    }

    void add(QueuedMessage message) {
        Row.insert(lane(message.priority), message);
        inventory.bareRowCount += message.mayHaveBeenSeen ? 0 : 1;
        occupied |= 1 << message.priority;
        size++;
        if (weighing) {
            bytes += inventory.sizeOf(message.body);
        }
    }

    void remove(QueuedMessage message) {
        LongTable<Object> lane = lane(message.priority);
        if (!lane.seek(message.key)) {
            throw new IllegalStateException("Message " + message.key + " is not in its lane");
        }
        lane.remove();
        inventory.bareRowCount -= message.mayHaveBeenSeen ? 0 : 1;
        if (lane.size() == 0) {
            occupied &= ~(1 << message.priority);
        }
        size--;
        if (weighing) {
            bytes -= inventory.sizeOf(message.body);
        }
    }

    @Nullable
    QueuedMessage at(Place place) {
        LongTable<Object> lane = lane(place.priority());
        return lane.seek(place.key()) ? Row.read(lane, backlog, place.priority()) : null;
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

    /** Returns the message that arrived first. */
    @Nullable
    QueuedMessage earliest() {
        QueuedMessage earliest = null;
        for (int priority = priorityAtOrBelow(HIGHEST_PRIORITY);
                priority >= 0;
                priority = priorityAtOrBelow(priority - 1)) {
            QueuedMessage first = requireNonNull(after(priority, LongTable.START));
            earliest = earliest == null || first.key < earliest.key ? first : earliest;
        }
        return earliest;
    }

    /** Returns the next message of this priority. */
    @Nullable
    QueuedMessage after(int priority, long key) {
        LongTable<Object> lane = lane(priority);
        return lane.seekAfter(key) ? Row.read(lane, backlog, priority) : null;
    }

    private LongTable<Object> lane(int priority) {
        LongTable<Object> lane = tables.get(priority);
        if (lane == null) {
            lane = new LongTable<>(Row.COLUMNS);
            tables.set(priority, lane);
        }
        return lane;
    }
}
