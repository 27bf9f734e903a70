package io.ferrymq.ra.inbound;

import static java.util.Objects.requireNonNullElse;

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
import jakarta.resource.spi.work.WorkAdapter;
import jakarta.resource.spi.work.WorkEvent;
import jakarta.resource.spi.work.WorkException;
import jakarta.resource.spi.work.WorkManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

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
    private final AtomicBoolean troubleReported = new AtomicBoolean();

    Dispatcher(
            Bean bean,
            Plan plan,
            Gateway gateway,
            Channel channel,
            BootstrapContext server,
            ScheduledExecutorService timer)
            throws BrokerException {
        this.bean = bean;
        this.plan = plan;
        this.gateway = gateway;
        this.channel = channel;
        this.timer = timer;
        workManager = server.getWorkManager();
        transactions = server.getTransactionSynchronizationRegistry();
        transacted = bean.isTransacted();
        objectPolicy = channel.objectPolicy().forBean(bean.type());
        crew = new Crew(plan.maxSessions());
        feed = channel.link().openFeed(plan.request(), this::addSession);
    }

    void start() {
        watchIfThereIsRoom();
    }

    /** Lets no further delivery begin. A durable subscription stays. */
    void stopFetching() {
        crew.stop();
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
                    () -> "Stopped waiting for " + bean + ". What it is working on will be delivered again.");
        }
        gateway.close(channel);
    }

    private void addSession() {
        if (crew.tryHire()) {
            SessionWork work = new SessionWork();
            try {
                workManager.scheduleWork(work, WorkManager.INDEFINITE, null, work);
            } catch (WorkException | RuntimeException e) {
                work.refuse(e);
            }
        }
    }

    private void watchIfThereIsRoom() {
        try {
            if (crew.hasRoom()) {
                feed.watch();
            }
        } catch (BrokerException e) {
            backOff(e);
        }
    }

    private void runSession() throws ResourceException, BrokerException {
        // Some servers block here until the deployment ends, even if it fails, so a stop does not wait for this.
        try (Courier courier =
                new Courier(bean, channel, objectPolicy, transactions, transacted, plan.acknowledgesLazily())) {
            if (crew.beginWork()) {
                try {
                    deliverWhileThereAreMessages(courier);
                } finally {
                    courier.close();
                    crew.endWork();
                }
            }
        }
    }

    private void deliverWhileThereAreMessages(Courier courier) throws ResourceException, BrokerException {
        long start = System.nanoTime();
        for (Delivery delivery = feed.poll(); delivery != null; delivery = feed.poll()) {
            watchIfThereIsRoom();
            courier.deliver(delivery);
            if (troubleReported.get() && !crew.isStopped() && troubleReported.getAndSet(false)) {
                LOG.log(Level.INFO, () -> "Delivery to " + bean + " has resumed.");
            }
            if (System.nanoTime() - start > LONGEST_RUN_NANOS) {
                return;
            }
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
                () -> "Cannot deliver to " + bean + " for now. Its messages wait, and Ferry keeps trying.",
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

    /** One hired session, which leaves the crew exactly once, however the server reports a refusal. */
    private final class SessionWork extends WorkAdapter implements Work {
        private final AtomicBoolean claimed = new AtomicBoolean();

        @Override
        public void run() {
            if (!claimed.compareAndSet(false, true)) {
                return;
            }
            try {
                runSession();
            } catch (ResourceException | BrokerException | RuntimeException | Error e) {
                crew.leave();
                backOff(e);
                return;
            }
            crew.leave();
            watchIfThereIsRoom();
        }

        @Override
        public void workRejected(WorkEvent event) {
            refuse(requireNonNullElse(event.getException(), new WorkException("The server rejected the work.")));
        }

        @Override
        public void release() {
            // A session ends by itself within a second, and a bean cannot be told to hurry.
        }

        void refuse(Exception cause) {
            if (claimed.compareAndSet(false, true)) {
                crew.leave();
                backOff(cause);
            }
        }
    }
}
