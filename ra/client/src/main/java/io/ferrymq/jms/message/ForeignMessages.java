package io.ferrymq.jms.message;

import io.ferrymq.protocol.message.BodyType;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies between another provider's messages and Ferry's, through the standard interfaces alone. */
public final class ForeignMessages {
    private static final int CHUNK_BYTES = 8192;

    private ForeignMessages() {}

    static FerryMessage copy(Message foreign) throws JMSException {
        FerryMessage copy = withBodyOf(foreign);
        copy.setJMSReplyTo(foreign.getJMSReplyTo());
        copy.setJMSType(foreign.getJMSType());
        setCorrelationId(copy, correlationIdOf(foreign));
        for (String name : names(foreign.getPropertyNames())) {
            copy.properties().carry(name, foreign.getObjectProperty(name));
        }
        return copy;
    }

    public static BodyType bodyTypeOf(Message message) {
        if (message instanceof TextMessage) {
            return BodyType.TEXT;
        } else if (message instanceof ObjectMessage) {
            return BodyType.OBJECT;
        } else if (message instanceof BytesMessage) {
            return BodyType.BYTES;
        } else if (message instanceof MapMessage) {
            return BodyType.MAP;
        }
        return message instanceof StreamMessage ? BodyType.STREAM : BodyType.NONE;
    }

    /** Returns the body as Ferry encodes it. Its own provider deserializes an object for that. */
    public static ByteBuffer encodeBody(Message foreign) throws JMSException {
        return withBodyOf(foreign).encodedBody();
    }

    /** Fills a new message of the same type. Either may be of any provider. */
    public static void copyBody(Message from, Message to) throws JMSException {
        switch (bodyTypeOf(from)) {
            case TEXT -> ((TextMessage) to).setText(((TextMessage) from).getText());
            case OBJECT -> ((ObjectMessage) to).setObject(((ObjectMessage) from).getObject());
            case BYTES -> copyBytes((BytesMessage) from, (BytesMessage) to);
            case MAP -> copyMap((MapMessage) from, (MapMessage) to);
            case STREAM -> copyStream((StreamMessage) from, (StreamMessage) to);
            case NONE -> {}
        }
    }

    private static FerryMessage withBodyOf(Message foreign) throws JMSException {
        FerryMessage copy = Messages.blank(bodyTypeOf(foreign), new ObjectPolicy(TrustedPackages.NONE));
        copyBody(foreign, copy);
        return copy;
    }

    private static void copyBytes(BytesMessage from, BytesMessage to) throws JMSException {
        byte[] chunk = new byte[CHUNK_BYTES];
        // Artemis gives a body that was never written to four bytes.
        to.writeBytes(chunk, 0, 0);
        from.reset();
        for (int count = from.readBytes(chunk); count > 0; count = from.readBytes(chunk)) {
            to.writeBytes(chunk, 0, count);
        }
        from.reset();
    }

    private static void copyMap(MapMessage from, MapMessage to) throws JMSException {
        for (String name : names(from.getMapNames())) {
            to.setObject(name, from.getObject(name));
        }
    }

    private static void copyStream(StreamMessage from, StreamMessage to) throws JMSException {
        from.reset();
        try {
            while (true) {
                to.writeObject(from.readObject());
            }
        } catch (MessageEOFException end) {
            from.reset();
        }
    }

    /** Returns a {@code String}, a {@code byte[]} or null. */
    public static @Nullable Object correlationIdOf(Message foreign) throws JMSException {
        String text = foreign.getJMSCorrelationID();
        try {
            return text != null ? text : foreign.getJMSCorrelationIDAsBytes();
        } catch (UnsupportedOperationException optional) {
            // The specification lets a provider do without ids in bytes, so this message has none.
            return null;
        }
    }

    public static void setCorrelationId(Message message, @Nullable Object id) throws JMSException {
        if (id instanceof byte[] bytes) {
            message.setJMSCorrelationIDAsBytes(bytes);
        } else if (id instanceof String text) {
            message.setJMSCorrelationID(text);
        }
    }

    public static boolean isPropertyValue(Object value) {
        return Conversions.isPropertyValue(value);
    }

    public static List<String> names(Enumeration<?> names) {
        return Collections.list(names).stream().map(String.class::cast).toList();
    }
}
