package io.ferrymq.jms.channel;

import io.ferrymq.protocol.link.BranchId;
import java.util.ArrayList;
import java.util.List;

/**
 * An XA branch as this JVM knows it, shared by every resource that joins it. It keeps their channels open, since a
 * transaction manager may finish a branch after its connections have closed. The monitor guards it.
 *
 * <p>It goes from active to prepared or timed out, and is forgotten when the manager finishes it.
 */
final class Branch {
    static final long NEVER = Long.MAX_VALUE;

    enum State {
        ACTIVE,
        PREPARED,
        TIMED_OUT
    }

    final BranchId id;
    final Transaction transaction;
    /** The channel that the branch ends on. */
    final Channel channel;

    /** Whether an attempt at the second phase ended with an unknown outcome. */
    volatile boolean mayHaveFinished;

    private final List<Channel> retained = new ArrayList<>(2);
    private State state = State.ACTIVE;
    private long deadline = NEVER;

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

    synchronized long deadline() {
        return deadline;
    }

    synchronized void setDeadline(long time) {
        deadline = time;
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
