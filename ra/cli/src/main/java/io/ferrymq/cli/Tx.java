package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Table;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BranchInfo;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.support.Text;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Lists and decides in-doubt branches. The action is an argument, so that an option means the same on either side of it. */
@Command(
        name = "tx",
        description = {
            "Lists the XA branches that wait for their transaction manager, or decides one.",
            "Decide one only if its manager will never do so, and as the transaction's other resources were decided. The"
                    + " outcome is remembered as heuristic until the manager, or 'tx forget', forgets it."
        },
        footer = {"  ferry tx", "  ferry tx rollback XID", "  ferry tx forget XID"})
@SuppressWarnings("NullAway.Init")
final class Tx extends AdminCommand {
    enum Action {
        LIST,
        COMMIT,
        ROLLBACK,
        FORGET;

        @Override
        public String toString() {
            return Units.word(this);
        }
    }

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "ACTION",
            description = "One of ${COMPLETION-CANDIDATES}. Default: list")
    private Action action = Action.LIST;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "XID",
            description = "The branch as listed, after -- if it starts with a minus. For list, any part of it.")
    private String xid = "";

    @Mixin
    private Consent consent;

    @Override
    void checkOptions() {
        if (action != Action.LIST && xid.isBlank()) {
            throw CommandFailure.mistake("Name the branch to " + action + ". 'ferry tx' lists them.");
        }
    }

    @Override
    void run(Administration broker) throws BrokerException {
        List<BranchInfo> branches = all(broker::branches, xid, BranchInfo::xid);
        if (action == Action.LIST) {
            list(branches);
            return;
        }
        BranchInfo branch = branches.stream()
                .filter(candidate -> candidate.xid().equalsIgnoreCase(xid))
                .findFirst()
                .orElseThrow(() -> new CommandFailure(
                        Exit.NOT_FOUND, "There is no branch " + Text.quote(xid) + ". 'ferry tx' lists them."));
        if (action == Action.FORGET) {
            forget(broker, branch);
        } else {
            decide(broker, branch, action == Action.COMMIT);
        }
    }

    private void list(List<BranchInfo> branches) {
        Table<BranchInfo> table = new Table<BranchInfo>()
                .text("XID", BranchInfo::xid)
                .text("STATE", branch -> Units.word(branch.state()))
                .text("SINCE", branch -> Units.moment(branch.since()))
                .text("USER", BranchInfo::user)
                .number("SENDS", BranchInfo::sends)
                .number("RECEIPTS", BranchInfo::receipts)
                .text("DESTINATIONS", branch -> String.join(", ", branch.destinations()));
        format.print(branches, table, none("prepared or heuristic branches", xid));
    }

    private void decide(Administration broker, BranchInfo branch, boolean commit) throws BrokerException {
        if (branch.state() != BranchInfo.State.PREPARED) {
            throw new CommandFailure(Exit.FAILED, "The branch is already " + Units.word(branch.state()) + ".");
        }
        consent.require((commit ? "commit " : "roll back ") + Units.count(branch.sends(), "send") + " and "
                + Units.count(branch.receipts(), "receipt") + ", whatever the transaction manager has decided");
        broker.decide(branch.xid(), commit);
        format.print(new Changed(true), (commit ? "Committed " : "Rolled back ") + branch.xid() + ".");
    }

    private void forget(Administration broker, BranchInfo branch) throws BrokerException {
        if (branch.state() == BranchInfo.State.PREPARED) {
            throw new CommandFailure(Exit.FAILED, "The branch is still prepared. Commit it or roll it back first.");
        }
        consent.require("forget the branch's outcome, so that its transaction manager can never learn it");
        broker.forget(branch.xid());
        format.print(new Changed(true), "Forgot " + branch.xid() + ".");
    }
}
