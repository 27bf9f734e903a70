package io.ferrymq.ra.inbound;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.jms.channel.Enlistment;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.ra.access.Gateway;
import io.ferrymq.ra.access.SignOn;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import javax.transaction.xa.XAResource;

/** Leads a transaction manager to the branches that beans have prepared, whether or not the beans are active. */
public final class Recovery {
    private static final Logger LOG = System.getLogger(Recovery.class.getName());

    /** On the thread that recovers, such a name means nothing, or what another application means by it. */
    private static final Pattern APPLICATIONS_OWN_NAME = Pattern.compile("java:(app|module|comp)/.*");

    private final Gateway gateway;
    private final Activations activations;

    public Recovery(Gateway gateway, Activations activations) {
        this.gateway = gateway;
        this.activations = activations;
    }

    /**
     * Returns a resource for each broker and user, which connects only when it is used.
     *
     * <p>While a bean's connection factory cannot be found, its first resource fails, so that the manager comes back. An
     * answer from the adapter's broker alone would pass for word that the bean's branches are finished. That broker is
     * offered next, since most factories lead there.
     */
    public XAResource[] resourcesFor(ActivationSpec[] specs) {
        List<XAResource> resources = new ArrayList<>();
        Set<SignOn> covered = new HashSet<>();
        for (ActivationSpec spec : specs) {
            List<BrokerUrl> brokers = List.of(gateway.url());
            if (spec instanceof FerryActivationSpec ours) {
                brokers = brokersOf(ours);
                if (brokers.isEmpty()) {
                    resources.add(new Enlistment(() -> channelOnceKnown(ours)));
                    brokers = List.of(atAdaptersBroker(ours));
                }
            }
            for (BrokerUrl broker : brokers) {
                if (covered.add(SignOn.of(broker))) {
                    resources.add(new Enlistment(() -> gateway.keptChannel(broker)));
                }
            }
        }
        return resources.toArray(XAResource[]::new);
    }

    /** Returns none while the bean's connection factory cannot be found. */
    private List<BrokerUrl> brokersOf(FerryActivationSpec spec) {
        String factoryName = spec.getConnectionFactoryLookup();
        if (factoryName == null) {
            return List.of(atAdaptersBroker(spec));
        }
        List<BrokerUrl> inUse = activations.brokersOf(spec);
        if (!inUse.isEmpty() || APPLICATIONS_OWN_NAME.matcher(factoryName).matches()) {
            return inUse;
        }
        try {
            return List.of(Plan.brokerUrl(spec, gateway.url()));
        } catch (ResourceException | RuntimeException e) {
            LOG.log(Level.DEBUG, "Recovery cannot look up a bean's connection factory yet", e);
            return List.of();
        }
    }

    private Channel channelOnceKnown(FerryActivationSpec spec) throws BrokerException {
        List<BrokerUrl> brokers = brokersOf(spec);
        if (brokers.isEmpty()) {
            throw new BrokerException(
                    BrokerException.Reason.UNAVAILABLE,
                    "Ferry cannot tell which broker a bean's connectionFactoryLookup "
                            + Text.quote(String.valueOf(spec.getConnectionFactoryLookup()))
                            + " leads to, until that bean is deployed.");
        }
        return gateway.keptChannel(brokers.get(0));
    }

    /** Servers also pass the specs of beans that failed to deploy, and one of those must not spoil recovery for all. */
    private BrokerUrl atAdaptersBroker(FerryActivationSpec spec) {
        try {
            return spec.applyTo(gateway.url());
        } catch (SettingException e) {
            LOG.log(
                    Level.WARNING,
                    () -> "Recovering a bean's transactions as the adapter's user, until its activation properties are"
                            + " mended. " + e.getMessage());
            return gateway.url();
        }
    }
}
