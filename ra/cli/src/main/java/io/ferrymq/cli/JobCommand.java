package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Progress;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.link.BrokerException;
import java.util.function.Function;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Changes any number of messages: asks first, reports on the way, and says what was left. */
@SuppressWarnings("NullAway.Init")
abstract class JobCommand extends AdminCommand {
    /** How sentences name a job, as in "move", "Moved" and " to the queue 'later'". */
    record Wording(String verb, String past, String ending) {}

    /** The skipped messages were selected, but had to stay. */
    record Outcome(long changed, long skipped) {}

    @Mixin
    private Filter filter;

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "At most this many, from the front.")
    private long limit = Job.NO_LIMIT;

    @Mixin
    private Consent consent;

    private long changed;

    final void run(Administration broker, BacklogInfo backlog, Function<Selection, Job> job, Wording words)
            throws BrokerException {
        String where = " from the " + backlog.id() + words.ending();
        consent.require(words.verb() + " " + extent(backlog) + where);
        io.ferrymq.protocol.admin.Progress end;
        try (Progress progress = new Progress(terminal())) {
            end = broker.run(job.apply(filter.of(backlog.id())).atMost(limit), step -> {
                changed = step.changed();
                progress.report(words.past() + " " + changed + ", and looked at", step.examined(), step.total());
            });
        } catch (BrokerException e) {
            CommandFailure failure = CommandFailure.ofClient(e);
            throw changed == 0
                    ? failure
                    : failure.noting(words.past() + " at least " + Units.messages(changed) + " before that.");
        }
        format.print(
                new Outcome(end.changed(), end.skipped()),
                words.past() + " " + Units.messages(end.changed()) + where + ".");
        if (backlog.inFlight() > 0) {
            format.hint("It had " + Units.messages(backlog.inFlight()) + " in flight. Those are left alone.");
        }
        if (end.changed() + end.skipped() == 0 && filter.namesAnException()) {
            format.hint("--exception takes a class's full name, as 'ferry dead-letters QUEUE' lists it.");
        }
        if (end.skipped() > 0) {
            throw new CommandFailure(Exit.FAILED, Units.messages(end.skipped()) + " had to stay. " + end.skipReason());
        }
        if (end.changed() < Math.min(filter.ids().size(), limit)) {
            throw new CommandFailure(Exit.NOT_FOUND, "Not every --id was waiting in the " + backlog.id() + ".");
        }
    }

    private String extent(BacklogInfo backlog) {
        long waiting = backlog.depth() - backlog.inFlight();
        if (filter.selectsAll()) {
            return Units.messages(Math.min(waiting, limit));
        }
        return (limit < waiting ? "up to " + limit : "those") + " selected among " + Units.messages(waiting);
    }
}
