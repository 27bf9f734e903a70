package io.ferrymq.jms.message;

import io.ferrymq.jms.destination.Destinations;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import org.jspecify.annotations.Nullable;

/** The headers that a send assigns, in a form that the application can overwrite. Owned by one message. */
final class AssignedHeaders {
    @Nullable
    Destination destination;

    int deliveryMode = Message.DEFAULT_DELIVERY_MODE;
    int priority = Message.DEFAULT_PRIORITY;
    long timestamp;
    long expiration;
    long deliveryTime;

    private @Nullable String messageId;

    /** Holds the id until somebody asks for it as a string, which most never do. */
    private @Nullable Envelope idSource;

    AssignedHeaders() {}

    AssignedHeaders(Envelope envelope, Destination destination) {
        this.destination = destination;
        deliveryMode = envelope.persistent() ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT;
        priority = envelope.priority();
        timestamp = envelope.timestamp();
        expiration = envelope.expiration();
        deliveryTime = envelope.deliveryTime();
        idSource = envelope;
    }

    static AssignedHeaders decode(EncodedMessage encoded) {
        Envelope envelope = encoded.envelope();
        return new AssignedHeaders(envelope, Destinations.of(envelope.destination()));
    }

    @Nullable
    String messageId() {
        if (messageId == null && idSource != null) {
            messageId = idSource.messageId();
        }
        return messageId;
    }

    void setMessageId(@Nullable String messageId) {
        this.messageId = messageId;
        idSource = null;
    }

    void copyTo(Message message) throws JMSException {
        message.setJMSMessageID(messageId());
        message.setJMSDestination(destination);
        message.setJMSDeliveryMode(deliveryMode);
        message.setJMSPriority(priority);
        message.setJMSTimestamp(timestamp);
        message.setJMSExpiration(expiration);
        message.setJMSDeliveryTime(deliveryTime);
    }
}
