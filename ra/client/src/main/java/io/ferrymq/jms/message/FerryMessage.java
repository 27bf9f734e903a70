package io.ferrymq.jms.message;

import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotWriteableException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A message with no body, and the headers and properties of those that have one.
 *
 * <p>A received message starts as nothing but a reference to the encoded bytes, which it shares with other subscribers
 * and never changes or hands out. Each section is decoded on first use. Owned by one thread at a time.
 */
public class FerryMessage implements Message {
    private static final byte[] NO_BYTES = {};

    private @Nullable EncodedMessage received;
    private @Nullable Acknowledger acknowledger;
    private int deliveryCount;
    private boolean redelivered;
    private boolean propertiesReadOnly;

    /** The same as {@link #received} until the body is cleared. While it is set, the body is read-only. */
    private @Nullable EncodedMessage bodySource;

    private @Nullable AssignedHeaders assignedHeaders;
    private @Nullable ApplicationHeaders applicationHeaders;
    private @Nullable MessageProperties properties;

    FerryMessage() {}

    /** Turns a new message into a received one. */
    final void receive(EncodedMessage encoded, int countInBacklog, @Nullable Acknowledger acknowledger) {
        deliveryCount = encoded.deliveryCount(countInBacklog);
        this.acknowledger = acknowledger;
        received = encoded;
        bodySource = encoded;
        redelivered = deliveryCount > 1;
        propertiesReadOnly = true;
    }

    final EncodedMessage encode(Envelope envelope) throws JMSException {
        Labels labels = received == null && applicationHeaders == null
                ? Labels.NONE
                : applicationHeaders().toLabels();
        Map<String, @Nullable Object> sentProperties = received == null && properties == null
                ? Collections.emptyMap()
                : properties().toSend();
        return EncodedMessage.encodeSharing(envelope, labels, sentProperties, bodyType(), encodedBody());
    }

    final void assign(AssignedHeaders headers) {
        assignedHeaders = headers;
    }

    @Override
    public void acknowledge() throws JMSException {
        if (acknowledger != null) {
            acknowledger.acknowledge();
        }
    }

    /** Names the message, and shows nothing of what it holds. */
    @Override
    public String toString() {
        try {
            return getClass().getSimpleName() + "[" + Objects.requireNonNullElse(getJMSMessageID(), "unsent") + "]";
        } catch (JMSException e) {
            return getClass().getSimpleName() + "[malformed]";
        }
    }

    // Body

    BodyType bodyType() {
        return BodyType.NONE;
    }

    /** Encodes the body that the application wrote, as bytes that nothing changes afterwards. */
    ByteBuffer encodeWrittenBody() {
        return ByteBuffer.wrap(NO_BYTES);
    }

    /** Returns a new view of the body's bytes, which the caller must not change. */
    final ByteBuffer encodedBody() {
        return bodySource != null ? bodySource.body() : encodeWrittenBody();
    }

    final boolean hasReceivedBody() {
        return bodySource != null;
    }

    final void checkBodyWritable() throws MessageNotWriteableException {
        if (hasReceivedBody()) {
            throw new MessageNotWriteableException("The body of a received message is read-only until clearBody()");
        }
    }

    final void checkBodyAssignableTo(Class<?> type, String bodyTypeName) throws JMSException {
        if (!isBodyAssignableTo(type)) {
            throw notAssignable(bodyTypeName, type);
        }
    }

    static MessageFormatException notAssignable(String bodyTypeName, Class<?> type) {
        return new MessageFormatException(
                "The body is a " + bodyTypeName + ", which cannot be assigned to " + type.getTypeName());
    }

    @Override
    public void clearBody() {
        bodySource = null;
    }

    @Override
    public <T> @Nullable T getBody(Class<T> type) throws JMSException {
        return null;
    }

    @Override
    @SuppressWarnings("rawtypes") // The interface declares it so.
    public final boolean isBodyAssignableTo(Class type) throws JMSException {
        return bodyFits(type);
    }

    boolean bodyFits(Class<?> type) throws JMSException {
        return true;
    }

    // Headers

    private AssignedHeaders assignedHeaders() throws MessageFormatException {
        if (assignedHeaders == null) {
            assignedHeaders =
                    received == null ? new AssignedHeaders() : Failures.decode(received, AssignedHeaders::decode);
        }
        return assignedHeaders;
    }

    private ApplicationHeaders applicationHeaders() throws MessageFormatException {
        if (applicationHeaders == null) {
            applicationHeaders =
                    received == null ? new ApplicationHeaders() : Failures.decode(received, ApplicationHeaders::decode);
        }
        return applicationHeaders;
    }

    @Override
    public @Nullable String getJMSMessageID() throws JMSException {
        return assignedHeaders().messageId();
    }

    @Override
    public void setJMSMessageID(@Nullable String messageId) throws JMSException {
        assignedHeaders().setMessageId(messageId);
    }

    @Override
    public @Nullable Destination getJMSDestination() throws JMSException {
        return assignedHeaders().destination;
    }

    @Override
    public void setJMSDestination(@Nullable Destination destination) throws JMSException {
        assignedHeaders().destination = destination;
    }

    @Override
    public int getJMSDeliveryMode() throws JMSException {
        return assignedHeaders().deliveryMode;
    }

    @Override
    public void setJMSDeliveryMode(int deliveryMode) throws JMSException {
        assignedHeaders().deliveryMode = deliveryMode;
    }

    @Override
    public int getJMSPriority() throws JMSException {
        return assignedHeaders().priority;
    }

    @Override
    public void setJMSPriority(int priority) throws JMSException {
        assignedHeaders().priority = priority;
    }

    @Override
    public long getJMSTimestamp() throws JMSException {
        return assignedHeaders().timestamp;
    }

    @Override
    public void setJMSTimestamp(long timestamp) throws JMSException {
        assignedHeaders().timestamp = timestamp;
    }

    @Override
    public long getJMSExpiration() throws JMSException {
        return assignedHeaders().expiration;
    }

    @Override
    public void setJMSExpiration(long expiration) throws JMSException {
        assignedHeaders().expiration = expiration;
    }

    @Override
    public long getJMSDeliveryTime() throws JMSException {
        return assignedHeaders().deliveryTime;
    }

    @Override
    public void setJMSDeliveryTime(long deliveryTime) throws JMSException {
        assignedHeaders().deliveryTime = deliveryTime;
    }

    @Override
    public @Nullable Destination getJMSReplyTo() throws JMSException {
        return applicationHeaders().replyTo();
    }

    @Override
    public void setJMSReplyTo(@Nullable Destination replyTo) throws JMSException {
        applicationHeaders().setReplyTo(replyTo);
    }

    @Override
    public @Nullable String getJMSType() throws JMSException {
        return applicationHeaders().type();
    }

    @Override
    public void setJMSType(@Nullable String type) throws JMSException {
        applicationHeaders().setType(type);
    }

    @Override
    public @Nullable String getJMSCorrelationID() throws JMSException {
        return applicationHeaders().correlationText();
    }

    @Override
    public void setJMSCorrelationID(@Nullable String correlationId) throws JMSException {
        applicationHeaders().setCorrelationText(correlationId);
    }

    @Override
    public byte @Nullable [] getJMSCorrelationIDAsBytes() throws JMSException {
        return applicationHeaders().correlationBytes();
    }

    @Override
    public void setJMSCorrelationIDAsBytes(byte @Nullable [] correlationId) throws JMSException {
        applicationHeaders().setCorrelationBytes(correlationId);
    }

    @Override
    public boolean getJMSRedelivered() {
        return redelivered;
    }

    @Override
    public void setJMSRedelivered(boolean redelivered) {
        this.redelivered = redelivered;
    }

    // Properties

    final MessageProperties properties() throws MessageFormatException {
        if (properties == null) {
            properties = received == null ? new MessageProperties() : decodeProperties(received);
        }
        return properties;
    }

    private MessageProperties decodeProperties(EncodedMessage encoded) throws MessageFormatException {
        Map<String, @Nullable Object> values = Failures.decode(encoded, EncodedMessage::properties);
        values.put(MessageProperties.DELIVERY_COUNT, deliveryCount);
        return new MessageProperties(values);
    }

    @Override
    public void clearProperties() {
        properties = new MessageProperties();
        propertiesReadOnly = false;
    }

    @Override
    public boolean propertyExists(String name) throws JMSException {
        return properties().contains(name);
    }

    @Override
    public Enumeration<String> getPropertyNames() throws JMSException {
        return Collections.enumeration(List.copyOf(properties().names()));
    }

    @Override
    public boolean getBooleanProperty(String name) throws JMSException {
        return properties().getBoolean(name);
    }

    @Override
    public byte getByteProperty(String name) throws JMSException {
        return properties().getByte(name);
    }

    @Override
    public short getShortProperty(String name) throws JMSException {
        return properties().getShort(name);
    }

    @Override
    public int getIntProperty(String name) throws JMSException {
        return properties().getInt(name);
    }

    @Override
    public long getLongProperty(String name) throws JMSException {
        return properties().getLong(name);
    }

    @Override
    public float getFloatProperty(String name) throws JMSException {
        return properties().getFloat(name);
    }

    @Override
    public double getDoubleProperty(String name) throws JMSException {
        return properties().getDouble(name);
    }

    @Override
    public @Nullable String getStringProperty(String name) throws JMSException {
        return properties().getString(name);
    }

    @Override
    public @Nullable Object getObjectProperty(String name) throws JMSException {
        return properties().getObject(name);
    }

    @Override
    public void setBooleanProperty(String name, boolean value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public void setByteProperty(String name, byte value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public void setShortProperty(String name, short value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public void setIntProperty(String name, int value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public void setLongProperty(String name, long value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public void setFloatProperty(String name, float value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public void setDoubleProperty(String name, double value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public void setStringProperty(String name, @Nullable String value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public void setObjectProperty(String name, @Nullable Object value) throws JMSException {
        if (propertiesReadOnly) {
            throw new MessageNotWriteableException(
                    "The properties of a received message are read-only until clearProperties()");
        }
        properties().set(name, value);
    }
}
