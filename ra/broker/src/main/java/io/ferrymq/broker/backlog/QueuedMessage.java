package io.ferrymq.broker.backlog;

import io.ferrymq.broker.ledger.Body;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Timing;
import io.ferrymq.broker.ledger.Turns;

/**
 * A message's place in one backlog, from its arrival until it is consumed, expires or is dead-lettered. Guarded by
 * {@link Turns}.
 */
public final class QueuedMessage {
    final Backlog backlog;
    final long key;
    final Keeping keeping;
    final int priority;
    final long expiration;
    final int group;
    final Body body;
    long notBefore;
    int failures;
    boolean mayHaveBeenSeen;
    boolean holdsGroup;
    long attemptsKey = Ledger.NO_KEY;

    QueuedMessage(Backlog backlog, long key, Keeping keeping, Timing timing, Body body) {
        this.backlog = backlog;
        this.key = key;
        this.keeping = keeping;
        this.body = body;
        priority = timing.priority();
        expiration = timing.expiration();
        notBefore = timing.deliveryTime();
        group = timing.group();
    }

    public Backlog backlog() {
        return backlog;
    }

    public long key() {
        return key;
    }

    public boolean isLogged() {
        return keeping == Keeping.LOGGED;
    }

    public boolean isPersistent() {
        return keeping != Keeping.AT_MOST_ONCE;
    }

    public Body body() {
        return body;
    }

    /** Returns when it may be delivered, which is zero or past unless it is delayed. */
    public long notBefore() {
        return notBefore;
    }

    public int failures() {
        return failures;
    }

    /** Takes on the failures that an entry of the store records. */
    public void setAttempts(long entryKey, Entry.Attempts attempts) {
        attemptsKey = entryKey;
        mayHaveBeenSeen = true;
        failures = attempts.failures();
        notBefore = attempts.retryTime();
    }

    /** Keeps strict readers, and its own group, from passing it while it is away, until it comes back or ends. */
    public void holdLine() {
        backlog.dispatcher().holdLineFor(this);
    }

    public boolean hasExpiredBy(long now) {
        return expiration != 0 && expiration <= now;
    }

    /** Returns when a delayed message is next of interest: when it is due, or has expired. */
    long wakeTime() {
        return expiration == 0 ? notBefore : Math.min(notBefore, expiration);
    }
}
