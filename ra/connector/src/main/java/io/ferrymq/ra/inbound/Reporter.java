package io.ferrymq.ra.inbound;

import io.ferrymq.protocol.admin.AdministeredLink;
import io.ferrymq.protocol.admin.BeanReport;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.support.Text;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Tells the broker how a bean is doing: soon after each change, and once a second at most. Thread-safe. */
final class Reporter {
    private static final long DELAY_MILLIS = 1000;
    private static final int MOST_FAILURE_CHARACTERS = 1000;

    private final Plan plan;
    private final Supervisor supervisor;
    private final Crew crew;
    private final AdministeredLink link;
    private final ScheduledExecutorService timer;
    private final AtomicBoolean due = new AtomicBoolean();

    Reporter(Plan plan, Supervisor supervisor, Crew crew, Link link, ScheduledExecutorService timer) {
        this.plan = plan;
        this.supervisor = supervisor;
        this.crew = crew;
        this.link = (AdministeredLink) link;
        this.timer = timer;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task throws nothing.
    void reportSoon() {
        if (!due.get() && !crew.isStopped() && due.compareAndSet(false, true)) {
            timer.schedule(this::reportWhenDue, DELAY_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    /** The monitor keeps an older report from overtaking a newer one. */
    synchronized void reportNow() {
        Statistics statistics = supervisor.statistics;
        Statistics.Failure failure = statistics.lastFailure;
        BeanReport.State unlessPaused = supervisor.wantsProbes() ? BeanReport.State.PROBING : BeanReport.State.RUNNING;
        link.reportBean(new BeanReport(
                plan.name(),
                supervisor.isPaused() ? BeanReport.State.PAUSED : unlessPaused,
                crew.working(),
                supervisor.maxSessions(),
                statistics.handled.sum(),
                statistics.failed.sum(),
                statistics.meanLatencyMillis(),
                statistics.maxLatencyMillis(),
                failure == null ? "" : Text.oneLine(failure.description(), MOST_FAILURE_CHARACTERS),
                failure == null ? 0 : failure.time().toEpochMilli()));
    }

    private void reportWhenDue() {
        due.set(false);
        reportNow();
    }
}
