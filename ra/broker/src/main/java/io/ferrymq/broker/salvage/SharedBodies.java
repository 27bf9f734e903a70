package io.ferrymq.broker.salvage;

import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.store.table.LongTable;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The sound bodies that have entries of their own, and whether anything needs them. Owned by its {@link Sieve}. */
final class SharedBodies {
    private static final int HIGH_ID_BITS = 0;
    private static final int LOW_ID_BITS = 1;
    private static final int UNCLAIMED = 2;

    private final LongTable<Void> table = new LongTable<>(3);

    void add(long key, Envelope envelope) {
        table.insert(key);
        table.set(HIGH_ID_BITS, envelope.id().getMostSignificantBits());
        table.set(LOW_ID_BITS, envelope.id().getLeastSignificantBits());
        table.set(UNCLAIMED, envelope.persistent() ? 1 : 0);
    }

    /** Returns the message's id, or null if there is no such body. */
    @Nullable
    UUID claim(long key) {
        if (!table.seek(key)) {
            return null;
        }
        table.set(UNCLAIMED, 0);
        return currentId();
    }

    /** Gives the ids of the persistent messages that nothing has claimed. */
    void forEachUnclaimed(Consumer<UUID> action) {
        for (long key = LongTable.START; table.seekAfter(key); key = table.key()) {
            if (table.get(UNCLAIMED) != 0) {
                action.accept(currentId());
            }
        }
    }

    private UUID currentId() {
        return new UUID(table.get(HIGH_ID_BITS), table.get(LOW_ID_BITS));
    }
}
