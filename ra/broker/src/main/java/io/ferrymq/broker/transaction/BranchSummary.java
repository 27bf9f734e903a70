package io.ferrymq.broker.transaction;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.protocol.admin.BranchInfo;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.support.Text;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a prepared or decided branch involves, which says who may see and finish it. Immutable.
 *
 * @param since when it was prepared or decided
 */
public record BranchSummary(BranchId id, BranchInfo.State state, long since, Entry.Involvement involvement) {
    static BranchSummary of(Entry.Heuristic outcome) {
        BranchInfo.State state = outcome.committed()
                ? BranchInfo.State.HEURISTICALLY_COMMITTED
                : BranchInfo.State.HEURISTICALLY_ROLLED_BACK;
        return new BranchSummary(outcome.id(), state, outcome.time(), outcome.involvement());
    }

    /** Returns the destinations that it sends to or has received from. */
    public List<Address> destinations() {
        return Stream.concat(involvement.sentTo().stream(), involvement.receivedFrom().stream())
                .distinct()
                .toList();
    }

    /** Tells whether the user may act as its transaction manager. */
    boolean isOpenTo(Permissions permissions) {
        String owner = involvement.owner();
        return involvement.sentTo().stream().allMatch(to -> permissions.mayActFor(owner, Right.SEND, to))
                && involvement.receivedFrom().stream()
                        .allMatch(from -> permissions.mayActFor(owner, Right.CONSUME, from));
    }

    public void checkOpenTo(Permissions permissions) throws BrokerException {
        if (!isOpenTo(permissions)) {
            throw new BrokerException(
                    BrokerException.Reason.NOT_ALLOWED,
                    "The branch " + id + " belongs to another user, and the user " + Text.quote(permissions.user())
                            + " has no administer permission for its destinations.");
        }
    }
}
