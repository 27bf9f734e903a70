package io.ferrymq.simulation.load;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.simulation.model.Operation;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Invariant;
import java.util.List;
import java.util.Map;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** The transaction manager. It finishes branches on any connection, and repeats itself when it is in doubt. */
public final class Manager {
    private record NumberedXid(int number) implements Xid {
        @Override
        public int getFormatId() {
            return number;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return new byte[] {1};
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {2};
        }
    }

    private record Finish(BranchId branch, boolean commit, Operation operation) {}

    private final World world;
    private int lastNumber;
    private @Nullable Finish latest;

    Manager(World world) {
        this.world = world;
    }

    public static BranchId branchNumbered(int number) {
        return BranchId.of(new NumberedXid(number));
    }

    BranchId newBranch() {
        return branchNumbered(++lastNumber);
    }

    void finishOne(Connection connection) throws BrokerException {
        List<BranchId> prepared = world.branches().ids();
        if (!prepared.isEmpty()) {
            finish(connection, world.dice().pick(prepared), !world.dice().oneIn(4));
        }
    }

    void finish(Connection connection, BranchId branch, boolean commit) throws BrokerException {
        boolean taken = connection.submitTracked(
                link -> link.finish(branch, commit),
                operation -> {
                    world.branches().finish(branch, commit, operation);
                    latest = new Finish(branch, commit, operation);
                },
                null);
        Invariant.PREPARED_BRANCHES_SURVIVE.check(taken, () -> "the end of " + branch + " is refused");
    }

    /** On hearing that the branch is unknown, a manager forgets it; so that is as good as a confirmation. */
    void repeatLatest(Connection connection) throws BrokerException {
        Finish finish = latest;
        if (finish == null || finish.operation().isLost()) {
            return;
        }
        world.trace().note(Event.BRANCH_FINISHED_AGAIN, finish.branch());
        try {
            connection.link().finish(finish.branch(), finish.commit()).await();
        } catch (BrokerException e) {
            if (e.reason() != BrokerException.Reason.UNKNOWN_BRANCH) {
                throw e;
            }
            world.model().confirm(finish.operation());
            return;
        }
        throw Invariant.NOTHING_COMMITTED_REPEATS.broken(finish.branch() + " was finished twice", null);
    }

    /** Comes back to the branches that an operator has decided, hears each outcome, and forgets it. */
    void catchUp(Connection connection) throws BrokerException {
        for (Map.Entry<BranchId, Boolean> decision : world.branches().decided().entrySet()) {
            BranchId branch = decision.getKey();
            BrokerException.Reason outcome = decision.getValue()
                    ? BrokerException.Reason.HEURISTIC_COMMIT
                    : BrokerException.Reason.HEURISTIC_ROLLBACK;
            try {
                connection.link().finish(branch, world.dice().oneIn(2)).await();
                throw Invariant.NOTHING_COMMITTED_REPEATS.broken(branch + " was finished twice", null);
            } catch (BrokerException e) {
                if (e.reason() != outcome) {
                    throw e;
                }
            }
            world.model()
                    .confirm(connection.call(
                            () -> Administration.of(connection.link()).forget(branch.toString()),
                            operation -> world.branches().forget(branch, operation)));
        }
    }

    void recover(Connection connection) throws BrokerException {
        world.branches().check(connection.link().preparedBranches());
    }
}
