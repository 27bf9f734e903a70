package io.ferrymq.simulation.load;

import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.MessageInfo;
import io.ferrymq.protocol.admin.Progress;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.simulation.model.Backlog;
import io.ferrymq.simulation.model.Interventions;
import io.ferrymq.simulation.model.Letter;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Invariant;
import java.util.List;
import java.util.Optional;

/** Looks at the broker and meddles with it, through the administration interface. */
final class Operator {
    private final World world;
    private final Interventions interventions;

    Operator(World world) {
        this.world = world;
        interventions = new Interventions(world.machine(), world.model(), world.trace());
    }

    void act(Connection connection) throws BrokerException {
        List<Backlog> backlogs = world.model().backlogs();
        backlogs.removeIf(backlog -> !backlog.isDurable()
                && !requireNonNull(backlog.subscription).terms().shared());
        if (world.dice().oneIn(3)) {
            backlogs.removeIf(backlog -> !backlog.isOfDeadLetters());
        }
        if (backlogs.isEmpty()) {
            return;
        }
        Backlog backlog = world.dice().pick(backlogs);
        if (!look(connection, backlog)) {
            return;
        }
        int roll = world.dice().below(10);
        if (backlog.isPaused() || roll == 0) {
            setPaused(connection, backlog, !backlog.isPaused());
        } else if (roll == 1) {
            delete(connection, backlog);
        } else if (roll < 4) {
            purge(connection, backlog);
        } else if (backlog.isOfDeadLetters()) {
            redrive(connection, backlog);
        } else if (backlog.subscription == null) {
            move(connection, backlog);
        }
    }

    void decideBranch(Connection connection) throws BrokerException {
        List<BranchId> prepared = world.branches().ids();
        if (!prepared.isEmpty()) {
            BranchId branch = world.dice().pick(prepared);
            boolean commit = world.dice().oneIn(2);
            change(
                    connection,
                    () -> on(connection).decide(branch.toString(), commit),
                    operation -> world.branches().decide(branch, commit, operation));
        }
    }

    void resumeAll(Connection connection) throws BrokerException {
        for (Backlog backlog : world.model().backlogs()) {
            if (backlog.isPaused()) {
                setPaused(connection, backlog, false);
            }
        }
    }

    /** Checks the figures, and returns false for a queue that the broker had forgotten, and now has again. */
    private boolean look(Connection connection, Backlog backlog) throws BrokerException {
        try {
            interventions.checkFigures(backlog, on(connection).backlog(idOf(backlog)));
            return true;
        } catch (BrokerException e) {
            if (e.reason() != BrokerException.Reason.INVALID_DESTINATION || backlog.subscription != null) {
                throw e;
            }
            Invariant.PAUSES_HOLD.check(!backlog.isPaused(), () -> backlog + " is paused, and has gone");
            interventions.checkListing(backlog, List.of());
            world.trace().note(Event.QUEUE_CREATED, backlog);
            change(connection, () -> on(connection).create(Address.queue(backlog.name)), operation -> {});
            return false;
        }
    }

    private void setPaused(Connection connection, Backlog backlog, boolean paused) throws BrokerException {
        Administration broker = on(connection);
        change(
                connection,
                paused ? () -> broker.pause(idOf(backlog)) : () -> broker.resume(idOf(backlog)),
                operation -> interventions.setPaused(backlog, paused, operation));
    }

    private void delete(Connection connection, Backlog backlog) throws BrokerException {
        if (backlog.isInUse()) {
            return;
        }
        change(connection, () -> on(connection).delete(idOf(backlog)), operation -> {
            if (backlog.subscription == null) {
                interventions.deleteQueue(backlog, operation);
            } else {
                world.model().delete(backlog, operation);
            }
        });
    }

    private void purge(Connection connection, Backlog backlog) throws BrokerException {
        List<Letter> letters = pickLetters(connection, backlog);
        run(
                connection,
                Job.purge(select(backlog, letters)),
                letters.size(),
                operation -> letters.forEach(letter -> interventions.purge(backlog, letter, operation)));
    }

    private void move(Connection connection, Backlog queue) throws BrokerException {
        String target = Letters.QUEUES.get(1 - Letters.QUEUES.indexOf(queue.name));
        List<Letter> letters = pickLetters(connection, queue);
        run(
                connection,
                Job.move(select(queue, letters), target),
                letters.size(),
                operation -> letters.forEach(letter ->
                        interventions.move(queue, letter, world.model().queue(target), operation)));
    }

    private void redrive(Connection connection, Backlog deadLetters) throws BrokerException {
        // The model takes a call's first step for its own, so no earlier call may be left with one to make.
        connection.link().preparedBranches();
        List<Letter> letters = pickLetters(connection, deadLetters);
        Job job = Job.redrive(select(deadLetters, letters));
        Optional<Backlog> origin = world.model().backlogs().stream()
                .filter(backlog -> deadLetters.name.equals("DLQ." + backlog.name))
                .findFirst();
        boolean someStay =
                letters.removeIf(letter -> origin.isEmpty() || !origin.get().wants(letter));
        world.trace().noteIf(someStay, Event.NOWHERE_TO_SEND_BACK);
        run(
                connection,
                job,
                letters.size(),
                operation -> origin.ifPresent(
                        to -> letters.forEach(letter -> interventions.move(deadLetters, letter, to, operation))));
    }

    private List<Letter> pickLetters(Connection connection, Backlog backlog) throws BrokerException {
        Selection all = Selection.of(idOf(backlog));
        List<MessageInfo> listed = on(connection)
                .search(all, Page.Bookmark.FRONT, Administration.MOST_PER_PAGE, 0)
                .messages();
        List<Letter> letters = interventions.checkListing(backlog, listed);
        int odds = world.dice().among(2, 5);
        letters.removeIf(letter -> world.dice().oneIn(odds));
        return letters;
    }

    /** A backlog here is small enough for a job to take one step. */
    private void run(Connection connection, Job job, int expected, Connection.Effect effect) throws BrokerException {
        if (job.selection().ids().isEmpty()) {
            return;
        }
        long jobId = on(connection).begin(job).jobId();
        try {
            change(
                    connection,
                    () -> {
                        Progress progress = on(connection).advance(jobId);
                        Invariant.OPERATORS_SEE_WHAT_IS_THERE.check(
                                progress.finished() && progress.changed() == expected,
                                () -> job + " ends with " + progress);
                    },
                    effect);
        } catch (BrokerException e) {
            connection.checkRefusedForRoom(e);
        }
    }

    private void change(Connection connection, Quietly.Call call, Connection.Effect effect) throws BrokerException {
        world.model().confirm(connection.call(call, effect));
    }

    private static Administration on(Connection connection) {
        return Administration.of(connection.link());
    }

    private static Selection select(Backlog backlog, List<Letter> letters) {
        return Selection.of(idOf(backlog))
                .withIds(letters.stream()
                        .map(letter -> letter.envelope().messageId())
                        .toList());
    }

    private static BacklogId idOf(Backlog backlog) {
        if (backlog.subscription == null) {
            return BacklogId.queue(backlog.name);
        }
        return new BacklogId(
                backlog.isDurable() ? BacklogId.Kind.DURABLE_SUBSCRIPTION : BacklogId.Kind.SHARED_SUBSCRIPTION,
                backlog.subscription.terms().name().name(),
                "");
    }
}
