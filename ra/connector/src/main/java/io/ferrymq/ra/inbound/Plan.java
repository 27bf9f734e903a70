package io.ferrymq.ra.inbound;

import static io.ferrymq.ra.inbound.ActivationSettings.ACKNOWLEDGES_LAZILY;
import static io.ferrymq.ra.inbound.ActivationSettings.BATCH_SIZE;
import static io.ferrymq.ra.inbound.ActivationSettings.BATCH_WAIT;
import static io.ferrymq.ra.inbound.ActivationSettings.CONNECTION_FACTORY_LOOKUP;
import static io.ferrymq.ra.inbound.ActivationSettings.DURABLE;
import static io.ferrymq.ra.inbound.ActivationSettings.MAXIMUM_REDELIVERIES;
import static io.ferrymq.ra.inbound.ActivationSettings.MAX_DELIVERY_ATTEMPTS;
import static io.ferrymq.ra.inbound.ActivationSettings.MAX_REDELIVERY_DELAY;
import static io.ferrymq.ra.inbound.ActivationSettings.MAX_SESSIONS;
import static io.ferrymq.ra.inbound.ActivationSettings.MESSAGE_SELECTOR;
import static io.ferrymq.ra.inbound.ActivationSettings.PAUSE_AFTER_FAILURES;
import static io.ferrymq.ra.inbound.ActivationSettings.REDELIVERY_DELAY;
import static io.ferrymq.ra.inbound.ActivationSettings.SHARE_SUBSCRIPTIONS;
import static io.ferrymq.ra.inbound.ActivationSettings.SUBSCRIPTION_NAME;
import static io.ferrymq.ra.inbound.ActivationSettings.SUBSCRIPTION_SCOPE;

import io.ferrymq.jms.channel.ClientSettings;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.ra.access.BrokerSource;
import jakarta.resource.ResourceException;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A bean's activation properties, checked and resolved to plain values.
 *
 * @param name tells the bean from the others of its server, and is the same on every server
 * @param pauseAfterFailures zero for never
 * @param sharesWithOtherBeans whether the bean has asked to split its subscription's messages with other beans
 */
record Plan(
        String name,
        BrokerUrl url,
        FeedRequest request,
        int maxSessions,
        int batchSize,
        int batchWaitMillis,
        int pauseAfterFailures,
        boolean acknowledgesLazily,
        boolean sharesWithOtherBeans) {

    /** Must run on the activating thread. Throws a {@link SettingException} for any mistake. */
    static Plan of(Bean bean, BrokerUrl adapterUrl) throws ResourceException {
        Settings settings = bean.spec().settings();
        ActivationSettings.CHECKED.forEach(settings::get);
        BrokerUrl url = brokerUrl(bean.spec(), adapterUrl);
        Address source = DestinationChoice.of(settings);
        String name = nameOf(bean.type());
        SubscriptionTerms terms = source.isTopic()
                ? terms(settings, url.settings().get(ClientSettings.CLIENT_ID), name)
                : SubscriptionTerms.PLAIN;
        return new Plan(
                name,
                url,
                new FeedRequest(
                        source,
                        settings.get(MESSAGE_SELECTOR),
                        terms,
                        retries(settings),
                        settings.get(MAX_SESSIONS) == 1 ? Ordering.STRICT : Ordering.PARALLEL,
                        !bean.isTransacted()),
                settings.get(MAX_SESSIONS),
                batchSize(settings, bean),
                settings.get(BATCH_WAIT),
                settings.get(PAUSE_AFTER_FAILURES),
                settings.get(ACKNOWLEDGES_LAZILY),
                Boolean.TRUE.equals(sharingAskedFor(settings)));
    }

    boolean isStrict() {
        return request.ordering() == Ordering.STRICT;
    }

    /** Tells whether two beans of one server would each get a part of a topic's messages without having asked to. */
    boolean collidesWith(Plan other) {
        return request.subscription().shared()
                && request.subscription().equals(other.request.subscription())
                && url.toString().equals(other.url.toString())
                && !(sharesWithOtherBeans && other.sharesWithOtherBeans);
    }

    /** Returns the broker of the bean's connection factory, or else the adapter's, with the bean's client settings. */
    static BrokerUrl brokerUrl(FerryActivationSpec spec, BrokerUrl adapterUrl) throws ResourceException {
        String lookup = spec.settings().get(CONNECTION_FACTORY_LOOKUP);
        if (lookup.isEmpty()) {
            return spec.applyTo(adapterUrl);
        }
        Object found = Lookups.find(CONNECTION_FACTORY_LOOKUP, lookup);
        if (found instanceof BrokerSource factory) {
            return spec.applyTo(factory.brokerUrl());
        }
        throw new SettingException("connectionFactoryLookup is " + Text.quote(lookup) + ", which is "
                + (found == null ? "not in JNDI" : "a " + found.getClass().getName())
                + ". Name a connection factory of Ferry's adapter, or leave the property out.");
    }

    /** A durable subscription is shared by default, so that the same bean on several servers handles each message once. */
    private static SubscriptionTerms terms(Settings settings, String clientId, String beanName) {
        String given = settings.get(SUBSCRIPTION_NAME);
        boolean durable = settings.get(DURABLE);
        boolean shared = Objects.requireNonNullElse(sharingAskedFor(settings), durable);
        SubscriptionName name = new SubscriptionName(clientId, given.isEmpty() ? beanName : given);
        return new SubscriptionTerms(name, durable, shared, SubscriptionTerms.NO_ORIGIN);
    }

    /** Returns null if the bean does not say. */
    private static @Nullable Boolean sharingAskedFor(Settings settings) {
        return Stream.of(SHARE_SUBSCRIPTIONS, SUBSCRIPTION_SCOPE)
                .filter(setting -> settings.text(setting) != null)
                .map(settings::get)
                .findFirst()
                .orElse(null);
    }

    /** The server's activation name would be the obvious choice, but some servers give every bean the same one. */
    private static String nameOf(Class<?> beanClass) {
        return Stream.of(
                        Lookups.serverName("java:app/AppName"),
                        Lookups.serverName("java:module/ModuleName"),
                        beanClass.getName())
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.joining("."));
    }

    private static RetryPolicy retries(Settings settings) {
        int delay = settings.get(REDELIVERY_DELAY);
        int maxDelay = settings.get(MAX_REDELIVERY_DELAY);
        if (maxDelay < delay && settings.text(MAX_REDELIVERY_DELAY) != null) {
            throw new SettingException("maxRedeliveryDelay is " + maxDelay
                    + ". It must be at least redeliveryDelay, which is " + delay + ".");
        }
        return new RetryPolicy(maxAttempts(settings), delay, Math.max(delay, maxDelay));
    }

    private static int maxAttempts(Settings settings) {
        if (settings.text(MAX_DELIVERY_ATTEMPTS) != null || settings.text(MAXIMUM_REDELIVERIES) == null) {
            return settings.get(MAX_DELIVERY_ATTEMPTS);
        }
        int redeliveries = settings.get(MAXIMUM_REDELIVERIES);
        return redeliveries < 0 || redeliveries == RetryPolicy.UNLIMITED ? RetryPolicy.UNLIMITED : redeliveries + 1;
    }

    private static int batchSize(Settings settings, Bean bean) {
        if (bean.listenerType() == ListenerType.BATCH) {
            return settings.get(BATCH_SIZE);
        }
        if (settings.text(BATCH_SIZE) != null || settings.text(BATCH_WAIT) != null) {
            throw new SettingException(
                    "batchSize and batchWait are for a bean that implements " + ListenerType.BATCH.type.getName()
                            + ". Implement that in place of MessageListener, or leave them out.");
        }
        return 1;
    }
}
