package io.ferrymq.ra.inbound;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.jms.tcp.Outages;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.ra.access.Gateway;
import jakarta.resource.spi.BootstrapContext;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a bean supplied with a {@link Dispatcher} from its activation to its deactivation. If a remote broker is down at
 * the start, or stays away for longer than a link waits, it tries again until the broker is back. The monitor guards
 * its state.
 */
final class Activation {
    private static final Logger LOG = System.getLogger(Activation.class.getName());
    private static final long RETRY_MILLIS = 1000;

    private final Bean bean;
    private final Plan plan;
    private final Gateway gateway;
    private final BootstrapContext server;
    private final ScheduledExecutorService timer;
    private final Supervisor supervisor;
    private Runnable unregister = () -> {};
    private @Nullable Dispatcher dispatcher;
    private boolean stopped;
    private volatile boolean embeddedBrokerStopped;
    private String lastRefusal = "";

    Activation(Bean bean, Plan plan, Gateway gateway, BootstrapContext server, ScheduledExecutorService timer) {
        this.bean = bean;
        this.plan = plan;
        this.gateway = gateway;
        this.server = server;
        this.timer = timer;
        supervisor = new Supervisor(bean, plan, () -> current().ifPresent(Dispatcher::adjust));
    }

    Bean bean() {
        return bean;
    }

    Plan plan() {
        return plan;
    }

    Supervisor supervisor() {
        return supervisor;
    }

    boolean isConnected() {
        return current().isPresent() && !embeddedBrokerStopped && !Outages.isOngoing(plan.url());
    }

    int activeSessions() {
        return current().map(Dispatcher::activeSessions).orElse(0);
    }

    /** Throws for anything but a remote broker that cannot be reached. */
    void start() throws BrokerException {
        synchronized (this) {
            unregister = BeanMonitor.register(this);
        }
        try {
            connect();
        } catch (BrokerException e) {
            if (plan.url().isEmbedded() || e.reason() != BrokerException.Reason.UNAVAILABLE) {
                throw e;
            }
            retryLater(e);
        }
    }

    /** Lets no further delivery begin, and does not wait for those that are running. */
    void stopFetching() {
        supervisor.stop();
        Dispatcher current;
        synchronized (this) {
            stopped = true;
            current = dispatcher;
        }
        if (current != null) {
            current.stopFetching();
        }
    }

    void stop() {
        Dispatcher last;
        synchronized (this) {
            unregister.run();
            stopped = true;
            last = dispatcher;
            dispatcher = null;
        }
        if (last != null) {
            last.stop();
        }
    }

    private void connect() throws BrokerException {
        Channel channel = gateway.open(Channel.tryingOnce(plan.url()), Credentials.NONE);
        Dispatcher next;
        try {
            next = new Dispatcher(bean, plan, supervisor, gateway, channel, server, timer);
        } catch (BrokerException | RuntimeException e) {
            gateway.close(channel);
            throw e;
        }
        if (!adopt(next)) {
            next.stop();
            return;
        }
        Outages.ended(plan.url());
        if (plan.url().isEmbedded()) {
            channel.link().onFailure(failure -> embeddedBrokerStopped = true);
        } else {
            channel.link().onFailure(failure -> replace(next, failure));
        }
        next.adjust();
    }

    private void reconnect() {
        try {
            if (!isStopped()) {
                connect();
            }
        } catch (BrokerException | RuntimeException e) {
            retryLater(e);
        }
    }

    private void replace(Dispatcher failed, BrokerException failure) {
        synchronized (this) {
            if (dispatcher != failed) {
                return;
            }
            dispatcher = null;
        }
        failed.stop();
        retryLater(failure);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task handles its own failures.
    private void retryLater(Exception cause) {
        if (isStopped()) {
            return;
        }
        String message = cause instanceof BrokerException ? String.valueOf(cause.getMessage()) : cause.toString();
        if (cause instanceof BrokerException refusal && refusal.reason() == BrokerException.Reason.UNAVAILABLE) {
            Outages.began(plan.url(), message);
        } else if (isNews(message)) {
            LOG.log(Level.ERROR, () -> "Ferry cannot deliver to " + bean + ", and keeps trying. " + message);
        }
        timer.schedule(this::reconnect, RETRY_MILLIS, TimeUnit.MILLISECONDS);
    }

    private synchronized Optional<Dispatcher> current() {
        return Optional.ofNullable(dispatcher);
    }

    private synchronized boolean isNews(String refusal) {
        boolean news = !refusal.equals(lastRefusal);
        lastRefusal = refusal;
        return news;
    }

    private synchronized boolean adopt(Dispatcher next) {
        dispatcher = stopped ? null : next;
        lastRefusal = "";
        return !stopped;
    }

    private synchronized boolean isStopped() {
        return stopped;
    }
}
