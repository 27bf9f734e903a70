package io.ferrymq.simulation.model;

import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Invariant;
import io.ferrymq.simulation.support.Trace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The prepared XA branches. */
public final class Branches {
    private final Model model;
    private final Trace trace;
    private final Map<BranchId, Work> prepared = new LinkedHashMap<>();

    /** For each that an operator has decided, whether it committed. */
    private final Map<BranchId, Boolean> decided = new LinkedHashMap<>();

    private @Nullable Operation latest;

    public Branches(Model model, Trace trace) {
        this.model = model;
        this.trace = trace;
    }

    public List<BranchId> ids() {
        return List.copyOf(prepared.keySet());
    }

    public void prepare(BranchId id, Work work, Operation operation) {
        trace.note(Event.PREPARED, id, work);
        latest = operation;
        prepared.put(id, work);
        operation.ifLost(() -> prepared.remove(id));
        for (Loan loan : work.loans()) {
            loan.copy.become(Copy.State.PREPARED, operation);
            loan.copy.seen = true;
        }
    }

    public void finish(BranchId id, boolean commit, Operation operation) {
        trace.note(commit ? Event.BRANCH_COMMITTED : Event.BRANCH_ROLLED_BACK, id);
        latest = operation;
        Work work = requireNonNull(prepared.remove(id));
        operation.ifLost(() -> prepared.put(id, work));
        if (commit) {
            model.commit(work, operation);
        } else {
            model.rollBack(work.loans(), operation);
        }
    }

    public Map<BranchId, Boolean> decided() {
        return new LinkedHashMap<>(decided);
    }

    public void decide(BranchId id, boolean commit, Operation operation) {
        trace.note(Event.BRANCH_DECIDED, id);
        finish(id, commit, operation);
        decided.put(id, commit);
        operation.ifLost(() -> decided.remove(id));
    }

    public void forget(BranchId id, Operation operation) {
        trace.note(Event.BRANCH_FORGOTTEN, id);
        latest = operation;
        Boolean commit = requireNonNull(decided.remove(id));
        operation.ifLost(() -> decided.put(id, commit));
    }

    /** Is called once the model has restarted. */
    public void restart() {
        for (Work work : prepared.values()) {
            trace.note(Event.BRANCH_RECOVERED);
            work.sends().removeIf(letter -> !letter.isPersistent());
            work.loans().removeIf(loan -> !loan.copy.isLogged() || loan.copy.backlog.deleted);
            for (Loan loan : work.loans()) {
                loan.restart();
                loan.copy.loan = loan;
            }
        }
    }

    /** A manager acts on the list, so a crash must not change it. */
    public void check(List<BranchId> recovered) {
        if (latest != null) {
            model.checkSynced(latest, "the list of branches");
        }
        List<BranchId> expected = new ArrayList<>(prepared.keySet());
        expected.addAll(decided.keySet());
        Invariant.PREPARED_BRANCHES_SURVIVE.check(
                recovered.size() == expected.size() && recovered.containsAll(expected),
                () -> "the broker has " + recovered + ", not " + expected);
    }
}
