package io.ferrymq.ra.inbound;

import io.ferrymq.jms.channel.ClientSettings;
import io.ferrymq.ra.access.ConfigurableClient;
import java.io.Serial;
import org.jspecify.annotations.Nullable;

/** Other adapters' names for activation properties, so that beans written for them keep their meaning. */
public abstract class ForeignProperties extends ConfigurableClient {
    @Serial
    private static final long serialVersionUID = 1;

    /** Artemis's. */
    public @Nullable String getMaxSession() {
        return get(ActivationSettings.MAX_SESSIONS);
    }

    public void setMaxSession(@Nullable String value) {
        set(ActivationSettings.MAX_SESSIONS, value);
    }

    /** Artemis's. */
    public @Nullable String getClientID() {
        return get(ClientSettings.CLIENT_ID);
    }

    public void setClientID(@Nullable String value) {
        set(ClientSettings.CLIENT_ID, value);
    }

    /** Artemis's. */
    public @Nullable String getDeserializationAllowList() {
        return get(ClientSettings.TRUSTED_PACKAGES);
    }

    public void setDeserializationAllowList(@Nullable String value) {
        set(ClientSettings.TRUSTED_PACKAGES, value);
    }

    /** ActiveMQ's. */
    public @Nullable String getMaximumRedeliveries() {
        return get(ActivationSettings.MAXIMUM_REDELIVERIES);
    }

    public void setMaximumRedeliveries(@Nullable String value) {
        set(ActivationSettings.MAXIMUM_REDELIVERIES, value);
    }

    /** ActiveMQ's. */
    public @Nullable String getInitialRedeliveryDelay() {
        return get(ActivationSettings.REDELIVERY_DELAY);
    }

    public void setInitialRedeliveryDelay(@Nullable String value) {
        set(ActivationSettings.REDELIVERY_DELAY, value);
    }

    /** ActiveMQ's, in which -1 means no limit of its own. */
    public @Nullable String getMaximumRedeliveryDelay() {
        return get(ActivationSettings.MAX_REDELIVERY_DELAY);
    }

    public void setMaximumRedeliveryDelay(@Nullable String value) {
        set(ActivationSettings.MAX_REDELIVERY_DELAY, "-1".equals(value) ? null : value);
    }

    /** OpenMQ's. */
    public @Nullable String getEndpointPoolMaxSize() {
        return get(ActivationSettings.MAX_SESSIONS);
    }

    public void setEndpointPoolMaxSize(@Nullable String value) {
        set(ActivationSettings.MAX_SESSIONS, value);
    }

    /** OpenMQ's. */
    public @Nullable String getEndpointExceptionRedeliveryAttempts() {
        return get(ActivationSettings.MAXIMUM_REDELIVERIES);
    }

    public void setEndpointExceptionRedeliveryAttempts(@Nullable String value) {
        set(ActivationSettings.MAXIMUM_REDELIVERIES, value);
    }

    /** OpenMQ's. */
    public @Nullable String getEndpointExceptionRedeliveryInterval() {
        return get(ActivationSettings.REDELIVERY_DELAY);
    }

    public void setEndpointExceptionRedeliveryInterval(@Nullable String value) {
        set(ActivationSettings.REDELIVERY_DELAY, value);
    }

    /** OpenMQ's. */
    public @Nullable String getSubscriptionScope() {
        return get(ActivationSettings.SUBSCRIPTION_SCOPE);
    }

    public void setSubscriptionScope(@Nullable String value) {
        set(ActivationSettings.SUBSCRIPTION_SCOPE, value);
    }

    /** OpenMQ's. */
    public @Nullable String getUseSharedSubscriptionInClusteredContainer() {
        return get(ActivationSettings.SHARE_SUBSCRIPTIONS);
    }

    public void setUseSharedSubscriptionInClusteredContainer(@Nullable String value) {
        set(ActivationSettings.SHARE_SUBSCRIPTIONS, value);
    }
}
