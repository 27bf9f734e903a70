package io.ferrymq.ra.inbound;

import io.ferrymq.jms.channel.ClientSettings;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.ResourceAdapter;
import java.io.Serial;
import org.jspecify.annotations.Nullable;

/**
 * The activation properties of a message-driven bean. Each is a string, since servers convert other types in different
 * ways, and some drop a value that they cannot convert.
 */
public sealed class FerryActivationSpec extends ForeignProperties implements ActivationSpec
        permits FerryBatchActivationSpec {
    @Serial
    private static final long serialVersionUID = 1;

    private transient @Nullable ResourceAdapter adapter;

    /** Checks nothing: only activation knows the bean's name, which every error should give. */
    @Override
    public void validate() {}

    @Override
    public @Nullable ResourceAdapter getResourceAdapter() {
        return adapter;
    }

    @Override
    public void setResourceAdapter(ResourceAdapter adapter) {
        this.adapter = adapter;
    }

    public @Nullable String getDestination() {
        return get(ActivationSettings.DESTINATION);
    }

    public void setDestination(@Nullable String value) {
        set(ActivationSettings.DESTINATION, value);
    }

    public @Nullable String getDestinationLookup() {
        return get(ActivationSettings.DESTINATION_LOOKUP);
    }

    public void setDestinationLookup(@Nullable String value) {
        set(ActivationSettings.DESTINATION_LOOKUP, value);
    }

    public @Nullable String getDestinationType() {
        return get(ActivationSettings.DESTINATION_TYPE);
    }

    public void setDestinationType(@Nullable String value) {
        set(ActivationSettings.DESTINATION_TYPE, value);
    }

    public @Nullable String getUseJNDI() {
        return get(ActivationSettings.USE_JNDI);
    }

    public void setUseJNDI(@Nullable String value) {
        set(ActivationSettings.USE_JNDI, value);
    }

    public @Nullable String getConnectionFactoryLookup() {
        return get(ActivationSettings.CONNECTION_FACTORY_LOOKUP);
    }

    public void setConnectionFactoryLookup(@Nullable String value) {
        set(ActivationSettings.CONNECTION_FACTORY_LOOKUP, value);
    }

    public @Nullable String getMessageSelector() {
        return get(ActivationSettings.MESSAGE_SELECTOR);
    }

    public void setMessageSelector(@Nullable String value) {
        set(ActivationSettings.MESSAGE_SELECTOR, value);
    }

    public @Nullable String getAcknowledgeMode() {
        return get(ActivationSettings.ACKNOWLEDGES_LAZILY);
    }

    public void setAcknowledgeMode(@Nullable String value) {
        set(ActivationSettings.ACKNOWLEDGES_LAZILY, value);
    }

    public @Nullable String getSubscriptionDurability() {
        return get(ActivationSettings.DURABLE);
    }

    public void setSubscriptionDurability(@Nullable String value) {
        set(ActivationSettings.DURABLE, value);
    }

    public @Nullable String getSubscriptionName() {
        return get(ActivationSettings.SUBSCRIPTION_NAME);
    }

    public void setSubscriptionName(@Nullable String value) {
        set(ActivationSettings.SUBSCRIPTION_NAME, value);
    }

    public @Nullable String getShareSubscriptions() {
        return get(ActivationSettings.SHARE_SUBSCRIPTIONS);
    }

    public void setShareSubscriptions(@Nullable String value) {
        set(ActivationSettings.SHARE_SUBSCRIPTIONS, value);
    }

    public @Nullable String getClientId() {
        return get(ClientSettings.CLIENT_ID);
    }

    public void setClientId(@Nullable String value) {
        set(ClientSettings.CLIENT_ID, value);
    }

    public @Nullable String getMaxSessions() {
        return get(ActivationSettings.MAX_SESSIONS);
    }

    public void setMaxSessions(@Nullable String value) {
        set(ActivationSettings.MAX_SESSIONS, value);
    }

    public @Nullable String getMaxDeliveryAttempts() {
        return get(ActivationSettings.MAX_DELIVERY_ATTEMPTS);
    }

    public void setMaxDeliveryAttempts(@Nullable String value) {
        set(ActivationSettings.MAX_DELIVERY_ATTEMPTS, value);
    }

    public @Nullable String getRedeliveryDelay() {
        return get(ActivationSettings.REDELIVERY_DELAY);
    }

    public void setRedeliveryDelay(@Nullable String value) {
        set(ActivationSettings.REDELIVERY_DELAY, value);
    }

    public @Nullable String getMaxRedeliveryDelay() {
        return get(ActivationSettings.MAX_REDELIVERY_DELAY);
    }

    public void setMaxRedeliveryDelay(@Nullable String value) {
        set(ActivationSettings.MAX_REDELIVERY_DELAY, value);
    }

    public @Nullable String getPauseAfterFailures() {
        return get(ActivationSettings.PAUSE_AFTER_FAILURES);
    }

    public void setPauseAfterFailures(@Nullable String value) {
        set(ActivationSettings.PAUSE_AFTER_FAILURES, value);
    }

    public @Nullable String getBatchSize() {
        return get(ActivationSettings.BATCH_SIZE);
    }

    public void setBatchSize(@Nullable String value) {
        set(ActivationSettings.BATCH_SIZE, value);
    }

    public @Nullable String getBatchWait() {
        return get(ActivationSettings.BATCH_WAIT);
    }

    public void setBatchWait(@Nullable String value) {
        set(ActivationSettings.BATCH_WAIT, value);
    }

    final boolean hasPropertiesOf(FerryActivationSpec other) {
        return values().equals(other.values());
    }

    @Override
    protected final String expand(String name, String value) {
        return Placeholders.expand(name, value);
    }
}
