package io.ferrymq.broker.backlog;

import io.ferrymq.broker.ledger.Action;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.link.Ordering;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Shares a backlog's ready messages out among the readers that compete for them. Readers take one message at a time, so
 * none waits behind a slow reader; and a waiting reader is given the first message that suits it, so each arrival wakes
 * one reader at most. Guarded by {@link Turns}.
 */
public final class Dispatcher {
    private final Inventory inventory;
    private final Lanes lanes;
    private final Sweeper sweeper;
    private final Cursors cursors;
    private final Groups groups = new Groups();
    private final Set<Reader> waiting = new LinkedHashSet<>();
    /** Messages that are away for now, and that strict readers must not pass. */
    private final Set<QueuedMessage> holdingLine = new LinkedHashSet<>();

    private final Action dispatch = this::dispatch;
    private int readers;
    private boolean paused;
    private long highestKey;

    /** Counts the events after which a message that was set aside may no longer be the next one. */
    private int upsets;

    private boolean dispatchDue;

    Dispatcher(Inventory inventory, Lanes lanes, Sweeper sweeper) {
        this.inventory = inventory;
        this.lanes = lanes;
        this.sweeper = sweeper;
        cursors = new Cursors(inventory);
    }

    public void attach(Reader reader) {
        readers++;
        if (reader.cursor != null) {
            cursors.add(reader.cursor, reader.selector, highestKey);
        }
    }

    public void detach(Reader reader) {
        readers--;
        if (reader.cursor != null) {
            cursors.remove(reader.cursor, reader.selector);
        }
        stopWatching(reader);
        reader.detached = true;
        if (groups.noteDetached(reader)) {
            requestDispatch();
        }
    }

    /** Takes the reader's next message, and ends its wait. */
    public @Nullable QueuedMessage take(Reader reader) throws IOException {
        if (!waiting.isEmpty()) {
            waiting.remove(reader);
        }
        if (reader.upsetsSeen != upsets) {
            returnSetAside(reader);
        }
        QueuedMessage message = reader.setAside;
        reader.setAside = null;
        return message == null || sweeper.dropIfDead(message) ? search(reader) : message;
    }

    /**
     * Wakes the reader when there is a message for it, which may be after this very turn.
     *
     * @param burst how many it will then take at once, unless it stops watching; no other reader is woken for those
     */
    public void watch(Reader reader, int burst) throws IOException {
        // It may have passed over some of what it was last woken for.
        if (reader.burst > 1 && lanes.size() > 0) {
            requestDispatch();
        }
        reader.burst = burst;
        if (reader.setAside != null || offerTo(reader)) {
            waiting.remove(reader);
            inventory.turns.afterwards(reader.onReady);
        } else {
            waiting.add(reader);
        }
    }

    public void stopWatching(Reader reader) {
        waiting.remove(reader);
        returnSetAside(reader);
        if (reader.burst > 1) {
            requestDispatch();
        }
    }

    int readerCount() {
        return readers;
    }

    boolean isPaused() {
        return paused;
    }

    void setPaused(boolean paused) {
        this.paused = paused;
        // A reader that comes for what was set aside must then search again.
        upsets++;
        requestDispatch();
    }

    /** The message has just been put in its lane, for the first time or again. */
    void noteArrival(QueuedMessage message) {
        if (message.key > highestKey) {
            highestKey = message.key;
        } else {
            upsets++;
        }
        cursors.noteArrival(message);
        if (message.holdsGroup) {
            groups.release(message);
        }
        stopHoldingLineFor(message);
        requestDispatch();
    }

    void holdLineFor(QueuedMessage message) {
        holdingLine.add(message);
        groups.hold(message, null);
        upsets++;
    }

    /** The message will not come back. */
    void stopWaitingFor(QueuedMessage message) {
        if (groups.release(message)) {
            requestDispatch();
        }
        stopHoldingLineFor(message);
    }

    private void returnSetAside(Reader reader) {
        if (reader.setAside != null) {
            reader.setAside.backlog.add(reader.setAside);
            reader.setAside = null;
        }
    }

    private void stopHoldingLineFor(QueuedMessage message) {
        if (!holdingLine.isEmpty() && holdingLine.remove(message)) {
            requestDispatch();
        }
    }

    private void requestDispatch() {
        if (!dispatchDue && !paused && !waiting.isEmpty()) {
            dispatchDue = true;
            inventory.turns.atEnd(dispatch);
        }
    }

    private void dispatch() throws IOException {
        dispatchDue = false;
        int spokenFor = 0;
        for (Iterator<Reader> waiters = waiting.iterator(); waiters.hasNext() && lanes.size() > spokenFor; ) {
            Reader reader = waiters.next();
            if (offerTo(reader)) {
                waiters.remove();
                // A reader with a cursor may pass over the next ones.
                spokenFor += reader.cursor == null ? reader.burst - 1 : 0;
                inventory.turns.afterwards(reader.onReady);
            }
        }
    }

    /** Tells whether the reader has something to come for: a message, or the rest of a long search. */
    private boolean offerTo(Reader reader) throws IOException {
        reader.setAside = search(reader);
        reader.upsetsSeen = upsets;
        return reader.setAside != null || reader.searchUnfinished;
    }

    private @Nullable QueuedMessage search(Reader reader) throws IOException {
        reader.searchUnfinished = false;
        if (paused || (reader.ordering == Ordering.STRICT && isHeldUp(reader))) {
            return null;
        }
        long readLimit = inventory.bytesRead() + Turns.SLICE_BYTES;
        for (int left = Turns.SLICE; left > 0 && inventory.bytesRead() < readLimit; left--) {
            QueuedMessage message = reader.cursor == null ? lanes.after(Place.FRONT) : reader.cursor.advance(lanes);
            if (message == null) {
                return null;
            }
            if (reader.cursor == null && groups.isBusy(message)) {
                reader.cursor = new Cursor();
                cursors.add(reader.cursor, reader.selector, highestKey);
            } else if (groups.admits(reader, message) && selects(reader, message)) {
                lanes.remove(message);
                if (!sweeper.dropIfDead(message)) {
                    groups.hold(message, reader.ordering == Ordering.PARALLEL ? null : reader);
                    return message;
                }
            }
        }
        reader.searchUnfinished = true;
        return null;
    }

    private boolean isHeldUp(Reader reader) throws IOException {
        for (QueuedMessage message : holdingLine) {
            if (selects(reader, message)) {
                return true;
            }
        }
        return false;
    }

    private boolean selects(Reader reader, QueuedMessage message) throws IOException {
        return reader.selector.selectsAll() || reader.selector.matches(inventory.candidate(message));
    }
}
