package io.ferrymq.broker.backlog;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.ledger.Action;
import io.ferrymq.broker.ledger.Body;
import io.ferrymq.broker.ledger.Timing;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.policy.Policy;
import io.ferrymq.protocol.link.Ordering;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The messages of one queue or subscription, and the readers that compete for them. Readers take one message at a time,
 * so none waits behind a slow reader; and a waiting reader is given the first message that suits it, so each arrival
 * wakes one reader at most. Guarded by {@link Turns}.
 */
public final class Backlog {
    /** Behind this many others, a message is not needed soon. */
    private static final int DEEP = 1024;

    final Tally tally;

    private final Inventory inventory;
    private final Identity identity;
    private final Lanes lanes;
    private final Sweeper sweeper;
    private final Cursors cursors;
    private final Groups groups = new Groups();
    private final Set<Reader> waiting = new LinkedHashSet<>();
    /** Messages that are away for now, and that strict readers must not pass. */
    private final Set<QueuedMessage> holdingLine = new LinkedHashSet<>();

    private final Action dispatch = this::dispatch;
    private int readers;

    /** Those that are ready, and those that are delayed, with a consumer or in a prepared branch. */
    private int messages;

    /** Those of them that are not on disk yet, and so not seen by anybody. */
    private int arriving;

    /** And those that a policy has taken out, and that are among the {@link Departures}. */
    private int departing;

    private Policy policy = Policy.DEFAULT;
    private @Nullable Warden warden;
    private long bytes;
    private boolean paused;
    private long highestKey;

    /** Counts the events after which a message that was set aside may no longer be the next one. */
    private int upsets;

    private boolean dispatchDue;

    public Backlog(Inventory inventory, Identity identity) {
        this.inventory = inventory;
        this.identity = identity;
        lanes = new Lanes(this, inventory);
        cursors = new Cursors(inventory);
        sweeper = new Sweeper(inventory, lanes);
        tally = inventory.register(this);
        applyPolicy();
    }

    public Policy policy() {
        return policy;
    }

    /** Only a backlog whose policy has had a limit has one. */
    public Warden warden() {
        return requireNonNull(warden);
    }

    public Identity identity() {
        return identity;
    }

    /** Returns the number of messages that are ready for delivery. */
    public int size() {
        return lanes.size();
    }

    public boolean isDeep() {
        return lanes.size() > DEEP;
    }

    /**
     * Like {@link #isDeep}, but counts the messages that are not ready too. At its policy's limit, it tells whether one
     * more would make the broker hold more.
     */
    public boolean isLarge() {
        if (policy.evictsWhenFull() && lanes.size() >= policy.maxMessages()) {
            return policy.whenFull() == Policy.WhenFull.DEAD_LETTER_OLDEST || messages - lanes.size() > DEEP;
        }
        return messages > DEEP;
    }

    /** Counts all its messages, ready or not. */
    public int depth() {
        return messages;
    }

    /** Returns the size of all its messages, ready or not. */
    public long bytes() {
        return bytes;
    }

    public Figures figures() {
        int delayed = inventory.timetable.countIn(this);
        int inFlight = messages - arriving - departing - lanes.size() - delayed;
        return new Figures(paused, readers, lanes.size(), delayed, inFlight, bytes, tally.traffic());
    }

    public boolean isDeleted() {
        return sweeper.isDeleted();
    }

    public boolean hasReaders() {
        return readers > 0;
    }

    /** Tells whether nothing would be lost if this backlog were forgotten. */
    public boolean isUnused() {
        return readers == 0 && messages == 0 && !paused;
    }

    /**
     * Makes a message one of this backlog's, to be enqueued later.
     *
     * @param key orders the message within its priority
     */
    public QueuedMessage admit(long key, Keeping keeping, Timing timing, Body body) {
        messages++;
        bytes += inventory.sizeOf(body);
        inventory.messageCount++;
        return new QueuedMessage(this, key, keeping, timing, body);
    }

    /** Like {@link #admit}, for a new message, which is later given to {@link Inventory#arrive}. */
    public QueuedMessage receive(long key, Keeping keeping, Timing timing, Body body) {
        arriving++;
        return admit(key, keeping, timing, body);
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

    /** Returns the next ready message in delivery order, without taking it. */
    public @Nullable QueuedMessage peekAfter(Place place) {
        return lanes.after(place);
    }

    /** Like {@link #peekAfter}, with the delayed messages among them. */
    public @Nullable QueuedMessage waitingAfter(Place place) {
        QueuedMessage ready = lanes.after(place);
        QueuedMessage delayed = inventory.timetable.after(this, place);
        if (ready == null || delayed == null) {
            return ready == null ? delayed : ready;
        }
        return Place.of(ready).compareTo(Place.of(delayed)) < 0 ? ready : delayed;
    }

    /** Returns the message at this place if it is ready or delayed. */
    public @Nullable QueuedMessage waitingAt(Place place) {
        QueuedMessage ready = lanes.at(place);
        return ready != null ? ready : inventory.timetable.at(this, place);
    }

    /** Returns the ready message that arrived first. */
    public @Nullable QueuedMessage earliest() {
        return lanes.earliest();
    }

    /** Ends, for an operator, a message that this turn has found waiting. */
    public void remove(QueuedMessage message) {
        if (!inventory.timetable.remove(message)) {
            lanes.remove(message);
        }
        inventory.consume(message, Fate.REMOVED);
    }

    /** Keeps strict readers, and its own group, from passing a message that is away, until it comes back or ends. */
    public void holdLineFor(QueuedMessage message) {
        holdingLine.add(message);
        groups.hold(message, null);
        upsets++;
    }

    /** Discards the messages in the background, and any that come back later. */
    public void delete() {
        sweeper.sweepEverything();
        inventory.deregister(this);
    }

    void applyPolicy() {
        policy = inventory.policies().of(identity.source());
        if (warden == null && policy.hasLimit()) {
            warden = new Warden(this, inventory, lanes);
        }
        if (warden != null) {
            warden.notePolicy();
        }
    }

    /** The message will not come back, so nothing waits for it; it ends when it is moved. */
    void noteDeparture(QueuedMessage message) {
        departing++;
        stopWaitingFor(message);
    }

    void noteMove() {
        departing--;
    }

    void setPaused(boolean paused) {
        this.paused = paused;
        // A reader that comes for what was set aside must then search again.
        upsets++;
        requestDispatch();
    }

    void noteArrival() {
        arriving--;
        tally.countArrival();
    }

    void add(QueuedMessage message) {
        if (message.key > highestKey) {
            highestKey = message.key;
        } else {
            upsets++;
        }
        lanes.add(message);
        if (warden != null) {
            warden.noteGrowth();
        }
        sweeper.noteArrival(message);
        cursors.noteArrival(message);
        if (message.holdsGroup) {
            groups.release(message);
        }
        stopHoldingLineFor(message);
        requestDispatch();
    }

    /** See {@link Sweeper#dropIfDead}. */
    boolean dropIfDead(QueuedMessage message) {
        return sweeper.dropIfDead(message);
    }

    void noteEnd(QueuedMessage message) {
        messages--;
        bytes -= inventory.sizeOf(message.body);
        inventory.messageCount--;
        stopWaitingFor(message);
    }

    private void stopWaitingFor(QueuedMessage message) {
        if (groups.release(message)) {
            requestDispatch();
        }
        stopHoldingLineFor(message);
    }

    private void returnSetAside(Reader reader) {
        if (reader.setAside != null) {
            add(reader.setAside);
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
