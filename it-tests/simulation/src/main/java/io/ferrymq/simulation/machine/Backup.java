package io.ferrymq.simulation.machine;

import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Invariant;
import io.ferrymq.simulation.support.Trace;
import io.ferrymq.store.Change;
import io.ferrymq.store.Snapshot;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Reads a snapshot of the store bit by bit, as a backup does, and holds it against the state that it was taken in. */
final class Backup {
    private final WatchedStore store;
    private final Trace trace;
    private final Snapshot snapshot;
    private final Deque<Change> expected;
    private final int step;

    Backup(WatchedStore store, History history, Trace trace) throws IOException {
        this.store = store;
        this.trace = trace;
        expected = new ArrayDeque<>(history.livePuts());
        step = history.steps();
        snapshot = store.snapshot(expected.getLast().key(), Long.MAX_VALUE);
        long bytes = expected.stream()
                .mapToLong(put -> put.head().length + put.body().length)
                .sum();
        Invariant.A_BACKUP_IS_ONE_STATE.check(
                snapshot.entryCount() == expected.size() && snapshot.contentBytes() == bytes,
                () -> "it announces " + snapshot.entryCount() + " entries, with " + snapshot.contentBytes() + " bytes");
    }

    /** Reads one entry, and tells whether the backup goes on. */
    boolean advance() throws IOException {
        Change found = snapshot.next();
        Change due = expected.poll();
        Invariant.A_BACKUP_IS_ONE_STATE.check(
                store.syncedSteps() >= step, () -> "it shows step " + step + ", which is not synced");
        Invariant.A_BACKUP_IS_ONE_STATE.check(
                found == null ? due == null : due != null && isSame(found, due),
                () -> "it has " + describe(found) + " in place of " + describe(due));
        if (found == null) {
            trace.note(Event.BACKED_UP);
            snapshot.close();
            return false;
        }
        trace.noteIf(store.sizeOf(found.key()) == 0, Event.BACKED_UP_A_REMOVED_ENTRY);
        return true;
    }

    private static boolean isSame(Change one, Change other) {
        return one.key() == other.key()
                && Arrays.equals(one.head(), other.head())
                && Arrays.equals(one.body(), other.body());
    }

    private static String describe(@Nullable Change put) {
        return put == null ? "its end" : "the entry " + put.key();
    }
}
