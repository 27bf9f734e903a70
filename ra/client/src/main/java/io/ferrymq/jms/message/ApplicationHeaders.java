package io.ferrymq.jms.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.jms.destination.Destinations;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Labels;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import org.jspecify.annotations.Nullable;

/** The headers that an application sets, which travel as {@link Labels}. Owned by one message or producer. */
public final class ApplicationHeaders {
    private @Nullable Destination replyTo;
    private @Nullable String type;
    /** A string or a byte array, as it was set. Each is read as the other through UTF-8. */
    private @Nullable Object correlationId;

    static ApplicationHeaders decode(EncodedMessage encoded) {
        Labels labels = encoded.labels();
        ApplicationHeaders headers = new ApplicationHeaders();
        headers.replyTo = labels.replyTo() == null ? null : Destinations.of(labels.replyTo());
        headers.type = labels.type();
        headers.correlationId = labels.correlationId();
        return headers;
    }

    Labels toLabels() throws InvalidDestinationException {
        return new Labels(replyTo == null ? null : Destinations.replyAddressOf(replyTo), correlationId, type);
    }

    public @Nullable Destination replyTo() {
        return replyTo;
    }

    public void setReplyTo(@Nullable Destination replyTo) {
        this.replyTo = replyTo;
    }

    public @Nullable String type() {
        return type;
    }

    public void setType(@Nullable String type) {
        this.type = type;
    }

    public @Nullable String correlationText() {
        return correlationId instanceof byte[] bytes ? new String(bytes, UTF_8) : (String) correlationId;
    }

    public void setCorrelationText(@Nullable String text) {
        correlationId = text;
    }

    public byte @Nullable [] correlationBytes() {
        return correlationId instanceof String text ? text.getBytes(UTF_8) : (byte[]) Conversions.copyOf(correlationId);
    }

    public void setCorrelationBytes(byte @Nullable [] bytes) {
        correlationId = Conversions.copyOf(bytes);
    }

    /** Overrides the message's headers with those that are set here. */
    public void copyTo(Message message) throws JMSException {
        if (replyTo != null) {
            message.setJMSReplyTo(replyTo);
        }
        if (type != null) {
            message.setJMSType(type);
        }
        if (correlationId instanceof byte[] bytes) {
            message.setJMSCorrelationIDAsBytes(bytes);
        } else if (correlationId instanceof String text) {
            message.setJMSCorrelationID(text);
        }
    }
}
