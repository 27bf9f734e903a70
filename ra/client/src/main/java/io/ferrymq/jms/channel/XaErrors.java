package io.ferrymq.jms.channel;

import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/** Makes exceptions that have both a code and a message, which no constructor of {@link XAException} does. */
final class XaErrors {
    private XaErrors() {}

    static XAException of(int code, @Nullable String message) {
        XAException exception = new XAException(message);
        exception.errorCode = code;
        return exception;
    }

    static XAException of(int code, BrokerException cause) {
        XAException exception = of(code, cause.getMessage());
        exception.initCause(cause);
        return exception;
    }

    static Branch known(@Nullable Branch branch, BranchId id) throws XAException {
        if (branch == null) {
            throw of(XAException.XAER_NOTA, "The branch " + id + " is not under way.");
        }
        return branch;
    }

    static void checkActive(Branch branch) throws XAException {
        Branch.State state = branch.state();
        if (state == Branch.State.TIMED_OUT) {
            throw of(XAException.XA_RBTIMEOUT, "The branch " + branch.id + " timed out, and was rolled back.");
        }
        if (state == Branch.State.ENDING) {
            throw ending(branch);
        }
        if (state == Branch.State.PREPARED) {
            throw of(XAException.XAER_PROTO, "The branch " + branch.id + " is prepared already.");
        }
    }

    static XAException ending(Branch branch) {
        return of(XAException.XAER_PROTO, "Another call is preparing or finishing the branch " + branch.id + ".");
    }

    static boolean isHeuristic(BrokerException refusal) {
        return refusal.reason() == BrokerException.Reason.HEURISTIC_COMMIT
                || refusal.reason() == BrokerException.Reason.HEURISTIC_ROLLBACK;
    }
}
