package io.ferrymq.ra.inbound;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.jms.message.ObjectPolicy;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.ra.access.Gateway;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.UnavailableException;
import jakarta.resource.spi.work.Work;
import jakarta.resource.spi.work.WorkException;
import jakarta.resource.spi.work.WorkManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Delivers one bean's messages from one channel. All of its sessions share one feed, so a topic's message reaches the bean once. A
 * session is a {@link Work} that runs while there are messages; an idle bean occupies no thread.
 */
final class Dispatcher {
    private static final Logger LOG = System.getLogger(Dispatcher.class.getName());
    /** Less than the 30 seconds that servers wait for an adapter. */
    private static final Duration PATIENCE_AT_STOP = Duration.ofSeconds(25);
    /** A session gives its thread back after this long, so that a busy bean cannot starve the server's other work. */
    private static final long LONGEST_RUN_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long RETRY_MILLIS = 500;

    /** What a session does with its endpoint. */
    private interface Job {
        void run(Courier courier) throws ResourceException, BrokerException;
    }

    private final Bean bean;
    private final Plan plan;
    private final boolean transacted;
    private final Gateway gateway;
    private final Channel channel;
    private final ObjectPolicy objectPolicy;
    private final WorkManager workManager;
    private final TransactionSynchronizationRegistry transactions;
    private final ScheduledExecutorService timer;
    private final Crew crew;
    private final Feed feed;
    private final Supervisor supervisor;
    private final Intake intake;
    private final Prober prober;
    private final Reporter reporter;
    private final AtomicBoolean troubleReported = new AtomicBoolean();

    Dispatcher(
            Bean bean,
            Plan plan,
            Supervisor supervisor,
            Gateway gateway,
            Channel channel,
            BootstrapContext server,
            ScheduledExecutorService timer)
            throws BrokerException {
        this.bean = bean;
        this.plan = plan;
        this.supervisor = supervisor;
        this.gateway = gateway;
        this.channel = channel;
        this.timer = timer;
        workManager = server.getWorkManager();
        transactions = server.getTransactionSynchronizationRegistry();
        transacted = bean.isTransacted();
        objectPolicy = channel.objectPolicy().forBean(bean.type());
        crew = new Crew(supervisor::allowedSessions);
        reporter = new Reporter(plan, supervisor, crew, channel.link(), timer);
        feed = channel.link().openFeed(plan.request(), this::onReady);
        intake = new Intake(plan, channel.link(), feed, supervisor.suspects, crew::mayDeliver);
        prober = new Prober(timer, () -> supervisor.wantsProbes() && !crew.isStopped(), this::addProbeSession);
    }

    /** Starts delivering, or goes on as the supervisor now allows. */
    void adjust() {
        reporter.reportNow();
        intake.nudge();
        watchIfThereIsRoom();
        prober.startIfWanted();
    }

    int activeSessions() {
        return crew.working();
    }

    /** Lets no further delivery begin. A durable subscription stays. */
    void stopFetching() {
        crew.stop();
        intake.nudge();
        // Without a broker, what the bean is working on is lost already, and not worth waiting for.
        channel.link().onFailure(failure -> crew.abandon());
        channel.link().stopReconnecting();
        feed.close();
    }

    /** Lets running deliveries finish, within a bound. */
    void stop() {
        stopFetching();
        if (!crew.awaitNoneWorking(PATIENCE_AT_STOP)) {
            LOG.log(
                    Level.WARNING,
                    () -> "Stopped waiting for " + bean + ". What it is working on will be delivered again."
                            + " Take a thread dump to see where it is stuck.");
        }
        gateway.close(channel);
    }

    private void onReady() {
        if (!intake.nudge() && crew.tryHire()) {
            new SessionWork(() -> runSession(this::deliverWhileThereAreMessages), this::endSession)
                    .submitTo(workManager);
        }
    }

    private void addProbeSession() {
        if (crew.tryHireAlone()) {
            new SessionWork(() -> runSession(this::probe), this::endSession).submitTo(workManager);
        }
    }

    private void endSession(@Nullable Throwable trouble) {
        crew.leave();
        if (trouble == null) {
            watchIfThereIsRoom();
        } else {
            backOff(trouble);
        }
    }

    private void watchIfThereIsRoom() {
        try {
            // Looks again after each step, since a pause or a resume may have crossed with it.
            boolean settled = false;
            while (!settled) {
                if (crew.hasRoom()) {
                    feed.watch();
                }
                settled = crew.mayDeliver();
                if (!settled) {
                    feed.stopWatching();
                    settled = !crew.mayDeliver();
                }
            }
        } catch (BrokerException e) {
            backOff(e);
        }
    }

    private void runSession(Job job) throws ResourceException, BrokerException {
        // Some servers block here until the deployment ends, even if it fails, so a stop does not wait for this.
        try (Courier courier =
                new Courier(bean, channel, objectPolicy, transactions, transacted, plan.acknowledgesLazily())) {
            if (crew.beginWork()) {
                try {
                    reporter.reportSoon();
                    job.run(courier);
                } finally {
                    courier.close();
                    crew.endWork();
                    reporter.reportSoon();
                }
            }
        }
    }

    private void deliverWhileThereAreMessages(Courier courier) throws ResourceException, BrokerException {
        long start = System.nanoTime();
        while (!crew.isTooLarge() && System.nanoTime() - start < LONGEST_RUN_NANOS) {
            List<Delivery> batch = intake.take();
            if (batch.isEmpty() || !crew.mayDeliver()) {
                courier.putBack(batch);
                return;
            }
            watchIfThereIsRoom();
            supervisor.deliver(batch, courier);
            if (troubleReported.get() && !crew.isStopped() && troubleReported.getAndSet(false)) {
                LOG.log(Level.INFO, () -> "Delivery to " + bean + " has resumed.");
            }
        }
    }

    private void probe(Courier courier) throws ResourceException, BrokerException {
        List<Delivery> probe = intake.takeProbe();
        if (!probe.isEmpty()) {
            supervisor.deliver(probe, courier);
        }
    }

    /** The server or the broker cannot take more now: keep to the sessions that still run, and try again later. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task throws nothing.
    private void backOff(Throwable cause) {
        if (crew.isStopped()) {
            return;
        }
        // A lost broker is reported once for all beans, elsewhere.
        boolean expected = cause instanceof UnavailableException
                || cause instanceof WorkException
                || (cause instanceof BrokerException && !plan.url().isEmbedded());
        Level level = expected || troubleReported.getAndSet(true) ? Level.DEBUG : Level.WARNING;
        LOG.log(
                level,
                () -> "Cannot deliver to " + bean
                        + " for now. Its messages wait, and Ferry keeps trying. Mend the cause that follows.",
                cause);
        if (crew.freeze()) {
            feed.stopWatching();
            timer.schedule(
                    () -> {
                        crew.thaw();
                        watchIfThereIsRoom();
                    },
                    RETRY_MILLIS,
                    TimeUnit.MILLISECONDS);
        }
    }
}
