package io.ferrymq.broker.backlog;

import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pauses backlogs, and keeps an entry in the store for each durable one that is. Guarded by {@link Turns}. */
public final class Pauses {
    private final Ledger ledger;
    private final Map<Backlog, Long> entryKeys = new HashMap<>();

    Pauses(Ledger ledger) {
        this.ledger = ledger;
    }

    /** Returns false if it was paused already. */
    public boolean pause(Backlog backlog) {
        ledger.requireSync();
        if (entryKeys.containsKey(backlog)) {
            return false;
        }
        Identity identity = backlog.identity();
        restore(identity.isDurable() ? ledger.put(new Entry.Pause(identity.id())) : Ledger.NO_KEY, backlog);
        return true;
    }

    /** Returns false if it was not paused. */
    public boolean resume(Backlog backlog) {
        ledger.requireSync();
        backlog.dispatcher().setPaused(false);
        return forget(backlog);
    }

    /** Drops the entry if its backlog has gone or has another, as can be after a salvage. */
    public void restore(long entryKey, @Nullable Backlog backlog) {
        if (backlog == null || entryKeys.putIfAbsent(backlog, entryKey) != null) {
            ledger.remove(entryKey);
        } else {
            backlog.dispatcher().setPaused(true);
        }
    }

    boolean forget(Backlog backlog) {
        Long entryKey = entryKeys.remove(backlog);
        if (entryKey != null) {
            ledger.remove(entryKey);
        }
        return entryKey != null;
    }
}
