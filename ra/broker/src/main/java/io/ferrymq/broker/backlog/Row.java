package io.ferrymq.broker.backlog;

import io.ferrymq.broker.ledger.Body;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Timing;
import io.ferrymq.store.table.LongTable;
import java.util.List;

/**
 * How a message is kept in a row of a {@link Lanes} table. Most have no object of their own there, which saves
 * memory, and cache misses when a deep backlog drains.
 *
 * <pre>
 * key         the message's
 * columns     | expiration: 64 | group: 32 | key less the body's key: 30 | keeping: 2 |
 * attachment  the message if it may have been seen; else its body if that is shared, in pieces or far off;
 *             else its bytes if they are in memory
 * </pre>
 */
final class Row {
    static final int COLUMNS = 2;

    private static final int EXPIRATION = 0;
    private static final int REST = 1;
    private static final int KEEPING_BITS = 2;
    private static final long FARTHEST_BODY = (1 << 29) - 1;
    private static final long NOT_STORED = -FARTHEST_BODY - 1;
    private static final List<Keeping> KEEPINGS = List.of(Keeping.values());

    private Row() {}

    @SuppressWarnings("EnumOrdinal") // Rows are in memory only.
    static void insert(LongTable<Object> lane, QueuedMessage message) {
        Body body = message.body;
        boolean stored = body.key() != Ledger.NO_KEY;
        long toBody = stored ? message.key - body.key() : NOT_STORED;
        boolean packs = body.isJustItsKeyAndBytes() && (!stored || Math.abs(toBody) <= FARTHEST_BODY);
        int low = (int) toBody << KEEPING_BITS | message.keeping.ordinal();
        lane.insert(message.key);
        lane.set(EXPIRATION, message.expiration);
        lane.set(REST, (long) message.group << Integer.SIZE | Integer.toUnsignedLong(low));
        lane.attach(message.mayHaveBeenSeen ? message : packs ? body.residentArray() : body);
    }

    /** Returns the message at the table's cursor. */
    static QueuedMessage read(LongTable<Object> lane, Backlog backlog, int priority) {
        Object attachment = lane.attachment();
        if (attachment instanceof QueuedMessage message) {
            return message;
        }
        long key = lane.key();
        long rest = lane.get(REST);
        int toBody = (int) rest >> KEEPING_BITS;
        Body body = attachment instanceof Body kept
                ? kept
                : Body.unpack(toBody == NOT_STORED ? Ledger.NO_KEY : key - toBody, key, (byte[]) attachment);
        Keeping keeping = KEEPINGS.get((int) rest & ((1 << KEEPING_BITS) - 1));
        Timing timing = new Timing(priority, lane.get(EXPIRATION), 0, (int) (rest >> Integer.SIZE));
        return new QueuedMessage(backlog, key, keeping, timing, body);
    }
}
