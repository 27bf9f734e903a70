package io.ferrymq.simulation.load;

import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.simulation.model.Letter;
import io.ferrymq.simulation.model.Loan;
import io.ferrymq.simulation.model.Operation;
import io.ferrymq.simulation.model.Work;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Invariant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends and settles by one mode, with the calls that the real client makes on a link. */
final class Session {
    enum Mode {
        AUTO,
        DUPS_OK,
        CLIENT,
        TRANSACTED,
        XA
    }

    private final World world;
    private final Connection connection;
    private final Manager manager;
    private final Mode mode;
    private final int failureOdds;
    private Unit unit = new Unit();
    private @Nullable Operation lastAcknowledgement;

    Session(World world, Connection connection, Manager manager, Mode mode) {
        this.world = world;
        this.connection = connection;
        this.manager = manager;
        this.mode = mode;
        failureOdds = world.dice().among(2, 4, 10);
    }

    boolean isAutomatic() {
        return mode == Mode.AUTO || mode == Mode.DUPS_OK;
    }

    /** Only the last automatic acknowledgement may be unsynced. */
    boolean mayReceive() {
        return mode != Mode.AUTO
                || (unit.isEmpty() && (lastAcknowledgement == null || lastAcknowledgement.isConfirmed()));
    }

    void send(Letter letter) throws BrokerException {
        if (mode != Mode.TRANSACTED && mode != Mode.XA) {
            connection.send(letter);
        } else if (unit.mayStage() && (unit.hasStaged() || world.dice().oneIn(3))) {
            try {
                unit.add(letter, connection.link().stage(letter.message()));
                world.trace().note(Event.STAGED, letter);
            } catch (BrokerException e) {
                connection.checkRefusedForRoom(e);
            }
        } else {
            unit.add(letter);
        }
    }

    void received(Loan loan) throws BrokerException {
        unit.loans.add(loan);
        if (isAutomatic() && !world.dice().oneIn(4)) {
            settle();
        }
    }

    void settle() throws BrokerException {
        if (unit.isEmpty()) {
            return;
        }
        Unit ending = takeUnit();
        if (world.dice().oneIn(failureOdds)) {
            fail(ending);
        } else if (isAutomatic()) {
            for (Loan loan : ending.loans) {
                acknowledge(loan);
            }
        } else if (!prepareOrCommit(ending)) {
            Invariant.A_FULL_DISK_ONLY_REFUSES_PRODUCERS.check(
                    ending.hasSends(), () -> "a transaction that brings no message is refused");
            rollBack(ending);
        }
    }

    /** Forgets what is unsettled, and returns it. */
    Unit takeUnit() {
        Unit taken = unit;
        lastAcknowledgement = null;
        unit = new Unit();
        return taken;
    }

    private void acknowledge(Loan loan) throws BrokerException {
        boolean lazily = mode == Mode.DUPS_OK;
        world.trace().note(lazily ? Event.ACKNOWLEDGED_LAZILY : Event.ACKNOWLEDGED_AUTOMATICALLY, loan);
        Connection.Effect effect = operation -> {
            world.model().commit(new Work(List.of(), List.of(loan)), operation);
            lastAcknowledgement = operation;
        };
        if (lazily) {
            world.model().expectSoon(connection.call(() -> connection.link().acknowledge(loan.receipt, true), effect));
        } else {
            connection.submit(link -> link.acknowledge(loan.receipt, false), effect);
        }
    }

    /** Returns false if there is no room. */
    private boolean prepareOrCommit(Unit ending) throws BrokerException {
        boolean twoPhases = mode == Mode.XA && !world.dice().oneIn(3);
        return twoPhases ? prepare(ending) : commit(ending);
    }

    private boolean commit(Unit ending) throws BrokerException {
        Event event = switch (mode) {
            case CLIENT -> Event.ACKNOWLEDGED_BY_THE_CLIENT;
            case XA -> Event.COMMITTED_IN_ONE_PHASE;
            default -> Event.COMMITTED;
        };
        return connection.submitTracked(
                link -> link.commit(ending.forBroker()),
                operation -> {
                    world.trace().note(event, ending.forModel());
                    world.trace().noteIf(ending.hasStaged(), Event.COMMITTED_WITH_STAGED_MESSAGES);
                    world.model().commit(ending.forModel(), operation);
                },
                null);
    }

    private boolean prepare(Unit ending) throws BrokerException {
        BranchId id = manager.newBranch();
        return connection.submitTracked(
                link -> link.prepare(id, ending.forBroker()),
                operation -> world.branches().prepare(id, ending.forModel(), operation),
                null);
    }

    private void fail(Unit ending) throws BrokerException {
        if (world.dice().oneIn(6)) {
            ending.loans.forEach(loan -> loan.excuse(world.dice().among(0, 200)));
        }
        rollBack(ending);
        if (mode == Mode.XA
                && (ending.hasStaged() || !ending.loans.isEmpty())
                && world.dice().oneIn(2)) {
            commitAfterTimeout(ending);
        }
    }

    private void rollBack(Unit ending) throws BrokerException {
        world.trace().note(Event.ROLLED_BACK, ending.forModel());
        connection.submit(
                link -> link.rollback(ending.forBroker()),
                operation -> world.model().rollBack(ending.loans, operation));
    }

    /** The rollback was a timeout's doing, and the manager carries on unaware. */
    private void commitAfterTimeout(Unit ending) throws BrokerException {
        world.trace().note(Event.TIMED_OUT);
        try {
            prepareOrCommit(ending);
        } catch (BrokerException e) {
            if (e.reason() == BrokerException.Reason.ROLLED_BACK) {
                return;
            }
            throw e;
        }
        throw Invariant.NOTHING_ROLLED_BACK_APPEARS.broken("a branch that timed out is not refused as such", null);
    }
}
