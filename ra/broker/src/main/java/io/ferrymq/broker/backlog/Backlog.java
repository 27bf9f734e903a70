package io.ferrymq.broker.backlog;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.ledger.Body;
import io.ferrymq.broker.ledger.Timing;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.policy.Policy;
import org.jspecify.annotations.Nullable;

/** The messages of one queue or subscription, and the account of them. Guarded by {@link Turns}. */
public final class Backlog {
    /** Behind this many others, a message is not needed soon. */
    private static final int DEEP = 1024;

    final Tally tally;

    private final Inventory inventory;
    private final Identity identity;
    private final Lanes lanes;
    private final Sweeper sweeper;
    private final Dispatcher dispatcher;

    /** Those that are ready, and those that are delayed, with a consumer or in a prepared branch. */
    private int messages;

    /** Those of them that are not on disk yet, and so not seen by anybody. */
    private int arriving;

    /** And those that a policy has taken out, and that are among the {@link Departures}. */
    private int departing;

    private Policy policy = Policy.DEFAULT;
    private @Nullable Warden warden;
    private long bytes;

    public Backlog(Inventory inventory, Identity identity) {
        this.inventory = inventory;
        this.identity = identity;
        lanes = new Lanes(this, inventory);
        sweeper = new Sweeper(this, inventory, lanes);
        dispatcher = new Dispatcher(inventory, lanes, sweeper);
        tally = inventory.register(this);
        applyPolicy();
    }

    public Policy policy() {
        return policy;
    }

    public Dispatcher dispatcher() {
        return dispatcher;
    }

    /** Only a backlog whose policy has had a limit has one. */
    public Warden warden() {
        return requireNonNull(warden);
    }

    public Identity identity() {
        return identity;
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
        return new Figures(
                dispatcher.isPaused(),
                dispatcher.readerCount(),
                lanes.size(),
                delayed,
                inFlight,
                bytes,
                tally.traffic());
    }

    public boolean isDeleted() {
        return sweeper.isDeleted();
    }

    public boolean hasReaders() {
        return dispatcher.readerCount() > 0;
    }

    /** Tells whether nothing would be lost if this backlog were forgotten. */
    public boolean isUnused() {
        return !hasReaders() && messages == 0 && !dispatcher.isPaused() && (warden == null || !warden.keepsRoom());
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
        takeOut(message);
        inventory.consume(message, Fate.REMOVED);
    }

    /** Discards the messages in the background, and any that come back later. */
    public void delete() {
        sweeper.sweepEverything();
        inventory.deregister(this);
    }

    /** Takes a waiting message from its lane, or from the timetable. */
    void takeOut(QueuedMessage message) {
        if (!inventory.timetable.remove(message)) {
            lanes.remove(message);
        }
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

    /** The message has left its lane for good, and ends when it is moved. */
    void noteDeparture(QueuedMessage message) {
        departing++;
        dispatcher.stopWaitingFor(message);
    }

    void noteMove() {
        departing--;
    }

    void noteArrival() {
        arriving--;
        tally.countArrival();
    }

    void add(QueuedMessage message) {
        lanes.add(message);
        if (warden != null) {
            warden.noteGrowth();
        }
        sweeper.noteArrival(message);
        dispatcher.noteArrival(message);
    }

    /** See {@link Sweeper#dropIfDead}. */
    boolean dropIfDead(QueuedMessage message) {
        return sweeper.dropIfDead(message);
    }

    void noteEnd(QueuedMessage message) {
        messages--;
        bytes -= inventory.sizeOf(message.body);
        inventory.messageCount--;
        dispatcher.stopWaitingFor(message);
    }
}
