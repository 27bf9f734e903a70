package io.ferrymq.protocol.admin;

/**
 * One node of a replicated broker, as the node that answers sees it.
 *
 * @param address where the other nodes reach it
 * @param lag how many committed entries of the Raft log it is not known to have. An entry is one batch of changes.
 * @param self whether it is the node that answers
 * @param problem why it cannot be reached or cannot join, or empty
 */
public record NodeInfo(String name, String address, Role role, long lag, boolean self, String problem) {
    /** A node's part in its cluster. */
    public enum Role {
        /** It runs the broker. */
        LEADER,
        FOLLOWER,
        /** It is a member that knows of no leader. */
        LEADERLESS,
        /** It is not a member yet, or must become one again because it has lost its data. */
        JOINING,
        UNREACHABLE
    }

    /** Tells whether it does its share. */
    public boolean isWell() {
        return role == Role.LEADER || role == Role.FOLLOWER;
    }
}
