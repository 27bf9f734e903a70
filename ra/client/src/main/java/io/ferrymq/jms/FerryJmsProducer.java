package io.ferrymq.jms;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.jms.message.ApplicationHeaders;
import io.ferrymq.jms.message.MessageProperties;
import jakarta.jms.BytesMessage;
import jakarta.jms.CompletionListener;
import jakarta.jms.Destination;
import jakarta.jms.JMSProducer;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A producer of the simplified API: a light bundle of options, headers and properties. Owned by one thread. */
final class FerryJmsProducer implements JMSProducer {
    private final FerrySession session;
    private final MessageProperties properties = new MessageProperties();
    private final ApplicationHeaders headers = new ApplicationHeaders();
    private SendOptions options = SendOptions.DEFAULTS;
    private boolean messageIdDisabled;
    private boolean timestampDisabled;
    private @Nullable CompletionListener completionListener;

    FerryJmsProducer(FerrySession session) {
        this.session = session;
    }

    @Override
    public JMSProducer send(Destination destination, Message message) {
        return sendMade(destination, () -> message);
    }

    @Override
    public JMSProducer send(Destination destination, @Nullable String body) {
        return sendMade(destination, () -> session.createTextMessage(body));
    }

    @Override
    public JMSProducer send(Destination destination, @Nullable Map<String, Object> body) {
        return sendMade(destination, () -> {
            MapMessage message = session.createMapMessage();
            for (Map.Entry<String, Object> entry :
                    requireNonNullElse(body, Map.<String, Object>of()).entrySet()) {
                message.setObject(entry.getKey(), entry.getValue());
            }
            return message;
        });
    }

    @Override
    public JMSProducer send(Destination destination, byte @Nullable [] body) {
        return sendMade(destination, () -> {
            BytesMessage message = session.createBytesMessage();
            if (body != null) {
                message.writeBytes(body);
            }
            return message;
        });
    }

    @Override
    public JMSProducer send(Destination destination, @Nullable Serializable body) {
        return sendMade(destination, () -> session.createObjectMessage(body));
    }

    @Override
    public JMSProducer setDisableMessageID(boolean value) {
        messageIdDisabled = value;
        return this;
    }

    @Override
    public boolean getDisableMessageID() {
        return messageIdDisabled;
    }

    @Override
    public JMSProducer setDisableMessageTimestamp(boolean value) {
        timestampDisabled = value;
        return this;
    }

    @Override
    public boolean getDisableMessageTimestamp() {
        return timestampDisabled;
    }

    @Override
    public JMSProducer setDeliveryMode(int deliveryMode) {
        return change(() -> options = options.withDeliveryMode(deliveryMode));
    }

    @Override
    public int getDeliveryMode() {
        return options.deliveryMode();
    }

    @Override
    public JMSProducer setPriority(int priority) {
        return change(() -> options = options.withPriority(priority));
    }

    @Override
    public int getPriority() {
        return options.priority();
    }

    @Override
    public JMSProducer setTimeToLive(long timeToLiveMillis) {
        return change(() -> options = options.withTimeToLive(timeToLiveMillis));
    }

    @Override
    public long getTimeToLive() {
        return options.timeToLiveMillis();
    }

    @Override
    public JMSProducer setDeliveryDelay(long deliveryDelayMillis) {
        return change(() -> options = options.withDeliveryDelay(deliveryDelayMillis));
    }

    @Override
    public long getDeliveryDelay() {
        return options.deliveryDelayMillis();
    }

    @Override
    public JMSProducer setAsync(@Nullable CompletionListener listener) {
        completionListener = listener;
        return this;
    }

    @Override
    public @Nullable CompletionListener getAsync() {
        return completionListener;
    }

    @Override
    public JMSProducer setProperty(String name, boolean value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, byte value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, short value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, int value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, long value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, float value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, double value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, @Nullable String value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, @Nullable Object value) {
        return change(() -> properties.set(name, value));
    }

    @Override
    public JMSProducer clearProperties() {
        return change(properties::clear);
    }

    @Override
    public boolean propertyExists(String name) {
        return properties.contains(name);
    }

    @Override
    public boolean getBooleanProperty(String name) {
        return Errors.unchecked(() -> properties.getBoolean(name));
    }

    @Override
    public byte getByteProperty(String name) {
        return Errors.unchecked(() -> properties.getByte(name));
    }

    @Override
    public short getShortProperty(String name) {
        return Errors.unchecked(() -> properties.getShort(name));
    }

    @Override
    public int getIntProperty(String name) {
        return Errors.unchecked(() -> properties.getInt(name));
    }

    @Override
    public long getLongProperty(String name) {
        return Errors.unchecked(() -> properties.getLong(name));
    }

    @Override
    public float getFloatProperty(String name) {
        return Errors.unchecked(() -> properties.getFloat(name));
    }

    @Override
    public double getDoubleProperty(String name) {
        return Errors.unchecked(() -> properties.getDouble(name));
    }

    @Override
    public @Nullable String getStringProperty(String name) {
        return Errors.uncheckedOrNull(() -> properties.getString(name));
    }

    @Override
    public @Nullable Object getObjectProperty(String name) {
        return properties.getObject(name);
    }

    @Override
    public Set<String> getPropertyNames() {
        return properties.names();
    }

    @Override
    public JMSProducer setJMSCorrelationIDAsBytes(byte @Nullable [] correlationId) {
        return change(() -> headers.setCorrelationBytes(correlationId));
    }

    @Override
    public byte @Nullable [] getJMSCorrelationIDAsBytes() {
        return headers.correlationBytes();
    }

    @Override
    public JMSProducer setJMSCorrelationID(@Nullable String correlationId) {
        return change(() -> headers.setCorrelationText(correlationId));
    }

    @Override
    public @Nullable String getJMSCorrelationID() {
        return headers.correlationText();
    }

    @Override
    public JMSProducer setJMSType(@Nullable String type) {
        return change(() -> headers.setType(type));
    }

    @Override
    public @Nullable String getJMSType() {
        return headers.type();
    }

    @Override
    public JMSProducer setJMSReplyTo(@Nullable Destination replyTo) {
        return change(() -> headers.setReplyTo(replyTo));
    }

    @Override
    public @Nullable Destination getJMSReplyTo() {
        return headers.replyTo();
    }

    private JMSProducer sendMade(Destination destination, Errors.Search<Message> maker) {
        return change(() -> {
            session.checkOpen();
            Message message = maker.run();
            if (message == null) {
                throw new MessageFormatException("The message is null.");
            }
            properties.copyTo(message);
            headers.copyTo(message);
            session.outbox().send(destination, message, options, completionListener);
        });
    }

    private JMSProducer change(Errors.Task task) {
        Errors.runUnchecked(task);
        return this;
    }
}
