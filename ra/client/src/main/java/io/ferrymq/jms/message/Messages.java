package io.ferrymq.jms.message;

import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import jakarta.jms.BytesMessage;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import org.jspecify.annotations.Nullable;

/** Makes messages, and turns them into and out of their encoded form. */
public final class Messages {
    private Messages() {}

    public static Message plain() {
        return new FerryMessage();
    }

    public static TextMessage text() {
        return new FerryTextMessage();
    }

    public static BytesMessage bytes() {
        return new FerryBytesMessage();
    }

    public static MapMessage map() {
        return new FerryMapMessage();
    }

    public static StreamMessage stream() {
        return new FerryStreamMessage();
    }

    public static ObjectMessage object(ObjectPolicy policy) {
        return new FerryObjectMessage(policy);
    }

    /**
     * Returns a read-only message over the encoded bytes, of which it decodes nothing yet.
     *
     * @param acknowledger null if {@link Message#acknowledge} is to do nothing
     */
    public static FerryMessage received(
            EncodedMessage encoded, int deliveryCount, ObjectPolicy policy, @Nullable Acknowledger acknowledger) {
        FerryMessage message = blank(encoded.bodyType(), policy);
        message.receive(encoded, deliveryCount, acknowledger);
        return message;
    }

    static FerryMessage blank(BodyType type, ObjectPolicy policy) {
        return switch (type) {
            case NONE -> new FerryMessage();
            case TEXT -> new FerryTextMessage();
            case BYTES -> new FerryBytesMessage();
            case MAP -> new FerryMapMessage();
            case STREAM -> new FerryStreamMessage();
            case OBJECT -> new FerryObjectMessage(policy);
        };
    }

    /** Encodes a message of any provider, and sets on it the headers that a send assigns. */
    public static EncodedMessage encodeForSend(Message message, Envelope envelope, Destination destination)
            throws JMSException {
        if (message == null) {
            throw new MessageFormatException("The message is null");
        }
        AssignedHeaders headers = new AssignedHeaders(envelope, destination);
        if (message instanceof FerryMessage own) {
            EncodedMessage encoded = own.encode(envelope);
            own.assign(headers);
            return encoded;
        }
        EncodedMessage encoded = ForeignMessages.copy(message).encode(envelope);
        headers.copyTo(message);
        return encoded;
    }
}
