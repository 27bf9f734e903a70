package io.ferrymq.broker.ledger;

import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.store.Change;
import io.ferrymq.store.Changes;
import io.ferrymq.store.Store;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Collects a turn's changes into one atomic step of the store, and holds back its visible effects until that step is
 * durable. It also gives out keys, which order messages. Guarded by {@link Turns}.
 */
public final class Ledger {
    public static final long NO_KEY = 0;

    static final long NO_TICKET = 0;

    private record Pending(long ticket, List<Action> effects) {}

    private final Store store;
    private final Deque<Pending> pending = new ArrayDeque<>();
    private Changes changes = new Changes();
    private List<Action> effects = new ArrayList<>();
    private boolean mustSync;
    private long lastKey;
    private long entryCount;
    private long stepsAppended;
    private long lastSyncedTicket = NO_TICKET;
    private volatile long oldestPendingTicket = Long.MAX_VALUE;

    public Ledger(Store store) {
        this.store = store;
    }

    /** Counts an entry found in the store, and makes sure that new keys are higher. */
    public void noteKey(long key) {
        lastKey = Math.max(lastKey, key);
        entryCount++;
    }

    public long entryCount() {
        return entryCount;
    }

    /** Returns a key that no message has a higher one than. */
    public long lastKey() {
        return lastKey;
    }

    public long newKey() {
        return ++lastKey;
    }

    /** Returns the new entry's key. */
    public long put(Entry entry) {
        return put(entry, List.of());
    }

    public long put(Entry entry, List<ByteBuffer> bodyPieces) {
        ByteWriter head = new ByteWriter(48);
        entry.write(head);
        long key = newKey();
        changes.add(Change.put(key, head.toArray(), bodyPieces));
        entryCount++;
        return key;
    }

    /** Does nothing for {@link #NO_KEY}. */
    public void remove(long key) {
        if (key != NO_KEY) {
            changes.remove(key);
            entryCount--;
        }
    }

    /** Makes this step's confirmation and effects wait for the disk, and so for every such step before it. */
    public void requireSync() {
        mustSync = true;
    }

    /** Runs the effect in a turn once this step is durable, or in this turn if the step requires no sync. */
    public void whenDurable(Action effect) {
        effects.add(effect);
    }

    /** Ends the step, and returns the ticket that its confirmation waits for. */
    long endStep() throws IOException {
        long ticket = lastSyncedTicket;
        if (!changes.isEmpty()) {
            stepsAppended++;
            ticket = store.append(changes);
            changes = new Changes();
        }
        if (mustSync) {
            lastSyncedTicket = ticket;
        } else {
            ticket = NO_TICKET;
        }
        mustSync = false;
        if (!effects.isEmpty()) {
            schedule(new Pending(ticket, effects));
        }
        return ticket;
    }

    /** Counts the steps that the store has been given, whether or not it took them. */
    long stepsAppended() {
        return stepsAppended;
    }

    void runDurableEffects() throws IOException {
        long durable = store.durableTicket();
        while (oldestPendingTicket <= durable) {
            run(pending.remove());
            oldestPendingTicket =
                    pending.isEmpty() ? Long.MAX_VALUE : pending.element().ticket();
        }
    }

    /** May be called outside a turn. */
    boolean hasEffectsUpTo(long ticket) {
        return oldestPendingTicket <= ticket;
    }

    private void schedule(Pending step) throws IOException {
        effects = new ArrayList<>();
        if (step.ticket() == NO_TICKET) {
            run(step);
        } else {
            pending.add(step);
            oldestPendingTicket = pending.element().ticket();
        }
    }

    private static void run(Pending step) throws IOException {
        for (Action effect : step.effects()) {
            effect.run();
        }
    }
}
