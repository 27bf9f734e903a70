package io.ferrymq.ra.inbound;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.DaemonThreads;
import io.ferrymq.ra.access.Gateway;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The beans that one adapter delivers to. The monitor guards the list; beans start and stop outside it. */
public final class Activations {
    private static final Logger LOG = System.getLogger(Activations.class.getName());

    private final Gateway gateway;
    private final BootstrapContext server;
    private final DaemonThreads threads = new DaemonThreads("ferry-adapter");
    /** One thread may be stuck connecting to a broker that does not answer. */
    private final ScheduledExecutorService timer = threads.newTimer(2);

    private final List<Activation> active = new ArrayList<>();

    public Activations(Gateway gateway, BootstrapContext server) {
        this.gateway = gateway;
        this.server = server;
    }

    /** Starts delivering, or throws with a message that names the bean, the setting and the fix. */
    public void activate(MessageEndpointFactory factory, FerryActivationSpec spec) throws ResourceException {
        Bean bean = new Bean(factory, spec);
        try {
            Plan plan = Plan.of(bean, gateway.url());
            start(new Activation(bean, plan, gateway, server, timer));
            LOG.log(
                    Level.INFO,
                    () -> "Ferry delivers to " + bean + " from the "
                            + plan.request().source() + " at " + plan.url()
                            + (plan.request().subscription().durable()
                                    ? ", as the durable subscription "
                                            + plan.request().subscription().name()
                                    : ""));
        } catch (SettingException e) {
            throw refusal(bean, e.getMessage());
        } catch (BrokerException e) {
            boolean selector = e.reason() == BrokerException.Reason.INVALID_SELECTOR;
            throw refusal(bean, (selector ? "Correct its messageSelector. " : "") + e.getMessage());
        }
    }

    public void deactivate(MessageEndpointFactory factory, ActivationSpec spec) {
        stop(activation -> activation.bean().is(factory, spec));
    }

    public void close() {
        // Payara restarts an adapter whose configuration has changed, and never activates its beans again.
        stop(activation -> true)
                .forEach(activation -> LOG.log(
                        Level.WARNING,
                        () -> "The adapter has stopped while delivering to " + activation.bean()
                                + ". If the server keeps running, disable and enable that application."));
        timer.shutdown();
        threads.join();
    }

    /**
     * Returns the brokers of the active beans that have these properties. A server may recover with a copy of a spec, and
     * two applications may have equal ones, so the spec's own bean comes first.
     */
    @SuppressWarnings("ReferenceEquality") // Servers name an activation by the very object.
    synchronized List<BrokerUrl> brokersOf(FerryActivationSpec spec) {
        return active.stream()
                .filter(activation -> activation.bean().spec().hasPropertiesOf(spec))
                .sorted(Comparator.comparing(
                        (Activation activation) -> activation.bean().spec() != spec))
                .map(activation -> activation.plan().url())
                .toList();
    }

    private void start(Activation activation) throws BrokerException {
        synchronized (this) {
            checkForCollision(activation.plan());
            active.add(activation);
        }
        try {
            activation.start();
        } catch (BrokerException | RuntimeException e) {
            stop(activation::equals);
            throw e;
        }
    }

    private List<Activation> stop(Predicate<Activation> chosen) {
        List<Activation> stopping;
        synchronized (this) {
            stopping = active.stream().filter(chosen).toList();
            active.removeAll(stopping);
        }
        stopping.forEach(Activation::stopFetching);
        stopping.forEach(Activation::stop);
        return stopping;
    }

    private void checkForCollision(Plan plan) {
        for (Activation other : active) {
            if (plan.collidesWith(other.plan())) {
                throw new SettingException("Its subscription "
                        + plan.request().subscription().name() + " is that of "
                        + other.bean() + ", so each would get only some of the messages. Give it a subscriptionName"
                        + " of its own, or set shareSubscriptions to true on both.");
            }
        }
    }

    private static ResourceException refusal(Bean bean, @Nullable String cause) {
        return new InvalidPropertyException("Ferry cannot deliver to " + bean + ". " + cause);
    }
}
