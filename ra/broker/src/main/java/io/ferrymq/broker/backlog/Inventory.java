package io.ferrymq.broker.backlog;

import io.ferrymq.broker.ledger.Alarm;
import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.ledger.Body;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.policy.Policies;
import io.ferrymq.broker.selector.Candidate;
import io.ferrymq.protocol.admin.Traffic;
import io.ferrymq.protocol.message.EncodedMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What all backlogs share: their list, the timetable of what is not due yet, and the store. Guarded by {@link Turns}. */
public final class Inventory {
    public final Pauses pauses;
    public final Departures departures;

    final Turns turns;
    final Timetable timetable = new Timetable();

    private final Ledger ledger;
    private final Bodies bodies;
    private final Set<Backlog> backlogs = new LinkedHashSet<>();
    private final Meter meter;
    private final Tally total;
    private final Alarm alarm;
    /** In all backlogs together. */
    long messageCount;

    long bareRowCount;

    private long crashKey = Ledger.NO_KEY;
    private long bytesRead;
    private Policies policies = Policies.NONE;

    public Inventory(Turns turns, Ledger ledger, Bodies bodies) {
        this.turns = turns;
        this.ledger = ledger;
        this.bodies = bodies;
        alarm = turns.newAlarm(this::releaseDue);
        pauses = new Pauses(ledger);
        departures = new Departures(this, turns);
        meter = new Meter(turns);
        total = new Tally(meter);
    }

    /** Returns a new list of the queues and subscriptions, in the order in which they were made. */
    public List<Backlog> backlogs() {
        return new ArrayList<>(backlogs);
    }

    public Policies policies() {
        return policies;
    }

    /** They hold for the backlogs that there are, too. */
    public void setPolicies(Policies laidDown) {
        policies = laidDown;
        for (Backlog backlog : backlogs) {
            backlog.applyPolicy();
        }
    }

    /** Includes that of backlogs which have gone. */
    public Traffic traffic() {
        return total.traffic();
    }

    public long messageCount() {
        return messageCount;
    }

    /** Counts the messages that are more than a {@link Row}. */
    public long objectCount() {
        return messageCount - bareRowCount;
    }

    /** Says that messages with lower keys may have been delivered before a crash. */
    public void setCrashKey(long key) {
        crashKey = key;
    }

    /** Returns the {@code JMSXDeliveryCount} of the message's next delivery. */
    public int deliveryCount(QueuedMessage message) {
        return Math.max(message.failures + 1, message.mayHaveBeenSeen || message.key < crashKey ? 2 : 1);
    }

    /** Counts and enqueues a message that its backlog has {@linkplain Backlog#receive received}. */
    public void arrive(QueuedMessage message) {
        message.backlog.noteArrival();
        total.countArrival();
        enqueue(message);
    }

    /** Offers the message to consumers, at once or when it is due. A deleted backlog gets it at once, to drop it. */
    public void enqueue(QueuedMessage message) {
        if (message.notBefore == 0 || message.notBefore <= turns.now() || message.backlog.isDeleted()) {
            message.backlog.add(message);
            return;
        }
        if (message.mayHaveBeenSeen) {
            message.holdLine();
        }
        timetable.add(message);
        alarm.ringBy(message.wakeTime());
    }

    /** Offers again a message that a consumer may have seen. That marks it, but counts no attempt. */
    public void offerAsRedelivered(QueuedMessage message, long delayMillis) {
        offerAgain(message, message.failures, delayMillis);
    }

    /** Records how often the message has failed by now, and offers it again after the delay. */
    public void offerAgain(QueuedMessage message, int failures, long delayMillis) {
        record(message, new Entry.Attempts(message.key, failures, delayMillis == 0 ? 0 : turns.now() + delayMillis));
        enqueue(message);
    }

    /** Records how often the message has failed by now, and keeps its place until it is offered again or ends. */
    public void holdBack(QueuedMessage message, int failures) {
        record(message, new Entry.Attempts(message.key, failures, 0));
        message.holdLine();
    }

    private void record(QueuedMessage message, Entry.Attempts attempts) {
        long entryKey = Ledger.NO_KEY;
        if (message.isLogged()) {
            ledger.remove(message.attemptsKey);
            entryKey = ledger.put(attempts);
            ledger.requireSync();
        }
        message.setAttempts(entryKey, attempts);
    }

    /** Ends a message that was taken from its backlog, durably. */
    public void consume(QueuedMessage message) {
        consume(message, Fate.CONSUMED);
    }

    /** The same, for any other reason. */
    public void consume(QueuedMessage message, Fate fate) {
        discard(message, fate);
        if (message.isLogged()) {
            ledger.requireSync();
        }
    }

    /** Ends a message that does no harm if a crash brings it back. */
    void discard(QueuedMessage message, Fate fate) {
        message.backlog.tally.count(fate);
        total.count(fate);
        message.backlog.noteEnd(message);
        if (message.isLogged()) {
            ledger.remove(message.key);
            ledger.remove(message.attemptsKey);
        }
        bodies.release(message.body);
    }

    Candidate candidate(QueuedMessage message) throws IOException {
        EncodedMessage encoded = bodies.readHeld(message.body);
        bytesRead += message.body.resident() == null ? encoded.size() : encoded.headerBytes();
        return new Candidate(encoded, deliveryCount(message));
    }

    /** Returns how much selectors have had to read, from the store or in memory. */
    public long bytesRead() {
        return bytesRead;
    }

    int sizeOf(Body body) {
        return bodies.sizeOf(body);
    }

    Tally register(Backlog backlog) {
        backlogs.add(backlog);
        return new Tally(meter);
    }

    void deregister(Backlog deleted) {
        backlogs.remove(deleted);
        pauses.forget(deleted);
    }

    /** Returns null if the body would have to be read from the store. */
    @Nullable
    Candidate residentCandidate(QueuedMessage message) {
        EncodedMessage resident = message.body.resident();
        return resident == null ? null : new Candidate(resident, deliveryCount(message));
    }

    private void releaseDue() {
        long now = turns.now();
        QueuedMessage message = timetable.first();
        for (int left = Turns.SLICE; left > 0 && message != null && message.wakeTime() <= now; left--) {
            timetable.remove(message);
            if (!message.backlog.dropIfDead(message)) {
                message.backlog.add(message);
            }
            message = timetable.first();
        }
        if (message != null) {
            alarm.ringBy(message.wakeTime());
        }
    }
}
