package io.ferrymq.broker.backlog;

import io.ferrymq.broker.ledger.Alarm;
import io.ferrymq.broker.ledger.Turns;

/**
 * Drops a backlog's dead messages: those that have expired, or all of them once it is deleted. It sweeps in slices, so
 * that their memory and disk come back even if no consumer ever reaches them. Owned by its {@link Backlog}.
 */
final class Sweeper {
    private static final long NEVER = Long.MAX_VALUE;
    private static final long SHORTEST_REST_MILLIS = 1000;
    /** Resting in proportion to the backlog keeps sweeping to a small part of one core. */
    private static final int MESSAGES_PER_MILLI_OF_REST = 100;

    private final Backlog backlog;
    private final Inventory inventory;
    private final Lanes lanes;
    private final Alarm alarm;
    private Place sweptThrough = Place.FRONT;
    private long nextExpiration = NEVER;
    private long restUntil;
    private boolean deleted;

    Sweeper(Backlog backlog, Inventory inventory, Lanes lanes) {
        this.backlog = backlog;
        this.inventory = inventory;
        this.lanes = lanes;
        alarm = inventory.turns.newAlarm(this::sweep);
    }

    boolean isDeleted() {
        return deleted;
    }

    void noteArrival(QueuedMessage message) {
        if (deleted) {
            alarm.ringBy(0);
        } else if (message.expiration != 0 && message.expiration < nextExpiration) {
            nextExpiration = message.expiration;
            alarm.ringBy(Math.max(nextExpiration, restUntil));
        }
    }

    void sweepEverything() {
        deleted = true;
        if (backlog.waitingAfter(Place.FRONT) != null) {
            alarm.ringBy(0);
        }
    }

    /** Ends a message that has left its lane, if nobody may have it any more. */
    boolean dropIfDead(QueuedMessage message) {
        if (!isDead(message)) {
            return false;
        }
        drop(message);
        return true;
    }

    private void drop(QueuedMessage message) {
        if (!deleted && backlog.policy().keepsExpired()) {
            inventory.departures.add(message, Fate.EXPIRED);
        } else {
            inventory.discard(message, deleted ? Fate.REMOVED : Fate.EXPIRED);
        }
    }

    private boolean isDead(QueuedMessage message) {
        return deleted || (message.expiration != 0 && message.hasExpiredBy(inventory.turns.now()));
    }

    private void sweep() {
        if (deleted) {
            discardSlice();
        } else {
            expireSlice();
        }
    }

    /** Delayed messages go too, or they would keep their disk until they were due. */
    private void discardSlice() {
        for (int left = Turns.SLICE; left > 0; left--) {
            QueuedMessage message = backlog.waitingAfter(Place.FRONT);
            if (message == null) {
                return;
            }
            backlog.takeOut(message);
            drop(message);
        }
        alarm.ringBy(inventory.turns.now() + 1);
    }

    private void expireSlice() {
        long now = inventory.turns.now();
        if (sweptThrough.equals(Place.FRONT)) {
            if (now < nextExpiration) {
                ringForNextSweep();
                return;
            }
            nextExpiration = NEVER;
        }
        for (int left = Turns.SLICE; left > 0; left--) {
            QueuedMessage message = lanes.after(sweptThrough);
            if (message == null) {
                sweptThrough = Place.FRONT;
                restUntil = now + SHORTEST_REST_MILLIS + lanes.size() / MESSAGES_PER_MILLI_OF_REST;
                ringForNextSweep();
                return;
            }
            examine(message);
        }
        alarm.ringBy(now + 1);
    }

    private void examine(QueuedMessage message) {
        sweptThrough = Place.of(message);
        if (isDead(message)) {
            lanes.remove(message);
            drop(message);
        } else if (message.expiration != 0) {
            nextExpiration = Math.min(nextExpiration, message.expiration);
        }
    }

    private void ringForNextSweep() {
        if (nextExpiration != NEVER) {
            alarm.ringBy(Math.max(nextExpiration, restUntil));
        }
    }
}
