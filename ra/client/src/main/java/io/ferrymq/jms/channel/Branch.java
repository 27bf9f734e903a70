package io.ferrymq.jms.channel;

import io.ferrymq.protocol.link.BranchId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An XA branch as this JVM knows it, shared by every resource that joins it. It keeps their channels open, since a
 * transaction manager may finish a branch after its connections have closed. The monitor guards it.
 *
 * <p>It goes from active to timed out, or to ending and perhaps on to prepared. It is forgotten when the manager finishes
 * it.
 */
final class Branch {
    static final long NEVER = Long.MAX_VALUE;

    enum State {
        ACTIVE,
        /** A call to prepare it, to commit it in one phase or to roll it back is under way. */
        ENDING,
        PREPARED,
        TIMED_OUT
    }

    /** What a manager orders in the second phase. */
    enum Decision {
        COMMIT,
        ROLLBACK
    }

    final BranchId id;
    final Transaction transaction;
    /** The channel that the branch ends on. */
    final Channel channel;

    /** A decision that may have reached the broker, though the manager was told that it failed. */
    volatile @Nullable Decision unconfirmed;
    /** When the manager's timeout ends. */
    volatile long timesOutAt = NEVER;
    /** When a manager is no longer expected to come back for a branch that has let go of its channels. */
    volatile long forgottenAt = NEVER;

    private final List<Channel> retained = new ArrayList<>(2);
    private State state = State.ACTIVE;
    private long abandonedAt = NEVER;

    Branch(BranchId id, Channel channel) {
        this.id = id;
        this.channel = channel;
        transaction = new Transaction(channel);
    }

    synchronized State state() {
        return state;
    }

    /** Moves on from active, and returns false if something else got there first. */
    synchronized boolean leaveActiveFor(State next) {
        if (state != State.ACTIVE) {
            return false;
        }
        state = next;
        return true;
    }

    synchronized void becomePrepared() {
        state = State.PREPARED;
    }

    /** Sets the latest time until which the branch may keep a closed connection's channel open. */
    synchronized void abandonAt(long time) {
        abandonedAt = Math.min(abandonedAt, time);
    }

    /** Returns when the branch must let go of its channels, or {@link #NEVER} if it has. */
    synchronized long deadline() {
        return forgottenAt == NEVER ? Math.min(timesOutAt, abandonedAt) : NEVER;
    }

    synchronized void use(Channel joining) {
        if (!retained.contains(joining) && joining.retain()) {
            retained.add(joining);
        }
    }

    synchronized boolean uses(Channel other) {
        return retained.contains(other);
    }

    void releaseChannels() {
        List<Channel> channels;
        synchronized (this) {
            channels = List.copyOf(retained);
            retained.clear();
        }
        channels.forEach(Channel::release);
    }
}
