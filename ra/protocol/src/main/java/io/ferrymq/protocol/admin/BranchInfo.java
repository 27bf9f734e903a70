package io.ferrymq.protocol.admin;

import java.util.List;

/**
 * A branch of a distributed transaction that waits for its transaction manager.
 *
 * @param xid {@code format:transaction:qualifier}, the last two in hexadecimal
 * @param since when it was prepared or decided; for one that was prepared before the broker started, that start
 * @param destinations some of those that it sends to or has received from, as {@code queue orders}; for a bridge's
 *     batch, {@code bridge NAME} follows
 */
public record BranchInfo(
        String xid, State state, String user, long since, int sends, int receipts, List<String> destinations) {
    /** A heuristic outcome is one that an operator decided. */
    public enum State {
        PREPARED,
        HEURISTICALLY_COMMITTED,
        HEURISTICALLY_ROLLED_BACK
    }
}
