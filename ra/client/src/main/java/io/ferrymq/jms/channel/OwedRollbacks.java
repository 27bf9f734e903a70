package io.ferrymq.jms.channel;

import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.support.RationedLog;
import java.lang.System.Logger.Level;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The rollbacks that a transaction manager ordered while the broker could not be reached. A manager retries a commit,
 * but may leave a rollback until its own next start, and the branch's messages would stay hidden for that long. So the
 * same user's next connection to that broker passes the order on. Thread-safe.
 */
final class OwedRollbacks {
    private static final RationedLog LOG = new RationedLog(OwedRollbacks.class);
    private static final Set<Debt> OWED = ConcurrentHashMap.newKeySet();

    private record Debt(UUID storeId, String user, BranchId branch) {
        static Debt of(Channel channel, BranchId branch) {
            return new Debt(channel.link().storeId(), channel.user(), branch);
        }
    }

    private OwedRollbacks() {}

    static void add(Channel channel, BranchId branch) {
        OWED.add(Debt.of(channel, branch));
    }

    static void remove(Channel channel, BranchId branch) {
        if (!OWED.isEmpty()) {
            OWED.remove(Debt.of(channel, branch));
        }
    }

    static void settleOn(Channel channel) {
        OWED.removeIf(debt -> debt.equals(Debt.of(channel, debt.branch())) && rollBack(channel.link(), debt.branch()));
    }

    /** Returns false if the broker may still hold the branch. */
    private static boolean rollBack(Link link, BranchId branch) {
        try {
            link.finish(branch, false).await();
            LOG.log(Level.INFO, () -> "Rolled back the XA branch " + branch + ", as ordered during an outage.");
            return true;
        } catch (BrokerException e) {
            return e.reason() == BrokerException.Reason.UNKNOWN_BRANCH || XaErrors.isHeuristic(e);
        }
    }
}
