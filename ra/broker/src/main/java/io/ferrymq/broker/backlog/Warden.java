package io.ferrymq.broker.backlog;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.ledger.Action;
import io.ferrymq.broker.ledger.Alarm;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.policy.Policy;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.support.RationedLog;
import java.lang.System.Logger.Level;

/**
 * Holds one backlog to its policy's limits. Only a backlog that has had limits has one, so the others pay nothing.
 * Guarded by {@link Turns}.
 */
public final class Warden {
    private static final RationedLog LOG = new RationedLog(Warden.class);

    /** Evicting reads nothing, so a turn can do more of it than of other work. */
    private static final int MOST_EVICTIONS_IN_A_TURN = 16 * Turns.SLICE;

    private final Backlog backlog;
    private final Inventory inventory;
    private final Lanes lanes;
    private final Action evict = this::evict;
    private final Alarm alarm;
    private long promisedMessages;
    private long promisedBytes;
    private boolean evictionDue;
    private boolean reported;

    Warden(Backlog backlog, Inventory inventory, Lanes lanes) {
        this.backlog = backlog;
        this.inventory = inventory;
        this.lanes = lanes;
        alarm = inventory.turns.newAlarm(evict);
    }

    /** Refuses to let the backlog grow by this much, unless it has the room. */
    public void checkRoomFor(long messages, long bytes) throws BrokerException {
        Policy policy = backlog.policy();
        long heldMessages = backlog.depth() + promisedMessages;
        long heldBytes = backlog.bytes() + promisedBytes;
        if (messages > 0 && heldMessages + messages > policy.maxMessages()) {
            throw refusal(heldMessages, messages, "maxMessages of " + policy.maxMessages());
        }
        if (bytes > 0 && heldBytes + bytes > policy.maxBytes()) {
            throw refusal(heldBytes, bytes, "maxBytes of " + policy.maxBytes());
        }
    }

    /** Keeps room for a prepared branch, or gives it back if the amounts are negative. */
    public void promise(long messages, long bytes) {
        promisedMessages += messages;
        promisedBytes += bytes;
    }

    boolean keepsRoom() {
        return promisedMessages > 0;
    }

    void notePolicy() {
        if (backlog.policy().evictsWhenFull() && backlog.policy().maxBytes() != Policy.UNLIMITED) {
            lanes.startWeighing();
        }
        noteGrowth();
    }

    /** Evicts at the end of the turn, before any reader is offered anything. */
    void noteGrowth() {
        if (!evictionDue && isOverfull()) {
            evictionDue = true;
            inventory.turns.atEnd(evict);
        }
    }

    /** What consumers hold is left out, or one with a long transaction would have the newest messages evicted. */
    private boolean isOverfull() {
        Policy policy = backlog.policy();
        return policy.evictsWhenFull()
                && (lanes.size() > policy.maxMessages() || (lanes.size() > 1 && lanes.bytes() > policy.maxBytes()));
    }

    /** It needs no sync: if a crash brings a message back, the backlog is overfull again, and evicts it again. */
    private void evict() {
        evictionDue = false;
        for (int left = MOST_EVICTIONS_IN_A_TURN; left > 0 && isOverfull(); left--) {
            QueuedMessage oldest = requireNonNull(lanes.earliest());
            lanes.remove(oldest);
            if (backlog.dropIfDead(oldest)) {
                continue;
            }
            if (backlog.policy().whenFull() == Policy.WhenFull.DROP_OLDEST) {
                inventory.discard(oldest, Fate.DROPPED);
            } else {
                inventory.departures.add(oldest, Fate.DEAD_LETTERED);
            }
            reportOnce();
        }
        if (isOverfull()) {
            alarm.ringBy(0);
        }
    }

    private void reportOnce() {
        if (!reported) {
            reported = true;
            LOG.log(
                    Level.WARNING,
                    () -> "The " + backlog.identity().id() + " is full, and from now on its policy "
                            + (backlog.policy().whenFull() == Policy.WhenFull.DROP_OLDEST ? "drops" : "dead-letters")
                            + " its oldest messages without another word. If that is not meant, look at its consumers,"
                            + " or raise its limit.");
        }
    }

    private BrokerException refusal(long held, long more, String limit) {
        return new BrokerException(
                BrokerException.Reason.LIMIT,
                "The " + backlog.identity().id() + " has no room: its policy has a " + limit + ", and it holds " + held
                        + ", so " + more
                        + " more will not fit. Send again once some are consumed, or raise the limit.");
    }
}
