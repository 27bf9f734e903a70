package io.ferrymq.benchmark.messages;

import io.ferrymq.benchmark.measure.Payloads;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Session;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** A kind of message, and how a payload is written into one and read from it again. */
public enum Form {
    BYTES(1024),
    /** No body. The payload is only its header, and travels in a property. */
    EMPTY(Long.BYTES),
    /** 1,024 ASCII characters. */
    TEXT(768),
    /** 512 characters beyond Latin-1. */
    CYRILLIC_TEXT(512),
    MAP(Fields.BYTES),
    STREAM(Fields.BYTES),
    /** The fields in an {@code ArrayList}. */
    OBJECT(Fields.BYTES),
    /** The fields as properties, and the whole payload as the body. */
    PROPERTIES(1024),
    /** With a {@code price} and a {@code code}, each of which tells which of the {@link #SHARES} the message is in. */
    LABELLED(1024),
    PRIORITIZED(1024),
    GROUPED(1024);

    public static final int SHARES = 20;
    public static final int PRICES_PER_SHARE = 50;
    static final int GROUPS = 100;

    private static final String HEADER = "header";
    private static final int CYRILLIC = 0x400;
    private static final int PRIORITIES = 10;

    /** The size of its payloads. Only those in the body of a bytes message can have another. */
    public final int payloadBytes;

    Form(int payloadBytes) {
        this.payloadBytes = payloadBytes;
    }

    public int priority(int number) {
        return this == PRIORITIZED ? number % PRIORITIES : Message.DEFAULT_PRIORITY;
    }

    public Message write(Session session, byte[] payload) throws JMSException {
        return fill(
                switch (this) {
                    case TEXT, CYRILLIC_TEXT -> session.createTextMessage();
                    case MAP -> session.createMapMessage();
                    case STREAM -> session.createStreamMessage();
                    case OBJECT -> session.createObjectMessage();
                    default -> session.createBytesMessage();
                },
                payload);
    }

    public Message write(JMSContext context, byte[] payload) throws JMSException {
        return fill(
                switch (this) {
                    case TEXT, CYRILLIC_TEXT -> context.createTextMessage();
                    case MAP -> context.createMapMessage();
                    case STREAM -> context.createStreamMessage();
                    case OBJECT -> context.createObjectMessage();
                    default -> context.createBytesMessage();
                },
                payload);
    }

    /** Throws {@link IllegalStateException} if what travels beside the payload does not agree with it. */
    public byte[] read(Message message) throws JMSException {
        byte[] payload = payloadOf(message);
        if (!agrees(message, payload)) {
            throw new IllegalStateException(
                    "message " + Payloads.claimedNumber(payload) + " is damaged beside its payload");
        }
        return payload;
    }

    private Message fill(Message message, byte[] payload) throws JMSException {
        switch (this) {
            case EMPTY -> {
                ((BytesMessage) message).writeBytes(new byte[0]);
                message.setLongProperty(HEADER, ByteBuffer.wrap(payload).getLong());
            }
            case TEXT -> ((TextMessage) message).setText(Base64.getEncoder().encodeToString(payload));
            case CYRILLIC_TEXT -> ((TextMessage) message).setText(toCyrillic(payload));
            case MAP -> Fields.write(payload, ((MapMessage) message)::setObject);
            case STREAM -> Fields.write(payload, (name, value) -> ((StreamMessage) message).writeObject(value));
            case OBJECT -> {
                ArrayList<Object> values = new ArrayList<>();
                Fields.write(payload, (name, value) -> values.add(value));
                ((ObjectMessage) message).setObject(values);
            }
            default -> {
                ((BytesMessage) message).writeBytes(payload);
                setProperties(message, payload);
            }
        }
        return message;
    }

    private void setProperties(Message message, byte[] payload) throws JMSException {
        int number = Payloads.claimedNumber(payload);
        switch (this) {
            case PROPERTIES -> Fields.write(payload, message::setObjectProperty);
            case LABELLED -> {
                message.setIntProperty("price", price(number));
                message.setStringProperty("code", code(number));
            }
            case GROUPED -> message.setStringProperty("JMSXGroupID", group(number));
            default -> {}
        }
    }

    private byte[] payloadOf(Message message) throws JMSException {
        return switch (this) {
            case EMPTY ->
                ByteBuffer.allocate(Long.BYTES)
                        .putLong(message.getLongProperty(HEADER))
                        .array();
            case TEXT -> Base64.getDecoder().decode(((TextMessage) message).getText());
            case CYRILLIC_TEXT -> fromCyrillic(((TextMessage) message).getText());
            case MAP -> Fields.read(field -> ((MapMessage) message).getObject(Fields.NAMES.get(field)));
            case STREAM -> Fields.read(field -> ((StreamMessage) message).readObject());
            case OBJECT -> Fields.read(((List<?>) ((ObjectMessage) message).getObject())::get);
            default -> Bodies.of(message);
        };
    }

    private boolean agrees(Message message, byte[] payload) throws JMSException {
        int number = Payloads.claimedNumber(payload);
        return switch (this) {
            case EMPTY -> ((BytesMessage) message).getBodyLength() == 0;
            case PROPERTIES ->
                Arrays.equals(
                        Fields.read(field -> message.getObjectProperty(Fields.NAMES.get(field))),
                        Arrays.copyOf(payload, Fields.BYTES));
            case LABELLED ->
                message.getIntProperty("price") == price(number)
                        && code(number).equals(message.getStringProperty("code"));
            case PRIORITIZED -> message.getJMSPriority() == priority(number);
            case GROUPED -> group(number).equals(message.getStringProperty("JMSXGroupID"));
            default -> true;
        };
    }

    private static int price(int number) {
        return number % SHARES * PRICES_PER_SHARE + number / SHARES % PRICES_PER_SHARE;
    }

    private static String code(int number) {
        return "region-" + number % SHARES + "-item-" + number;
    }

    private static String group(int number) {
        return "group-" + number % GROUPS;
    }

    private static String toCyrillic(byte[] payload) {
        char[] text = new char[payload.length];
        for (int at = 0; at < text.length; at++) {
            text[at] = (char) (CYRILLIC + Byte.toUnsignedInt(payload[at]));
        }
        return new String(text);
    }

    private static byte[] fromCyrillic(String text) {
        byte[] payload = new byte[text.length()];
        for (int at = 0; at < payload.length; at++) {
            if (text.charAt(at) >> Byte.SIZE != CYRILLIC >> Byte.SIZE) {
                throw new IllegalStateException("a text is damaged");
            }
            payload[at] = (byte) text.charAt(at);
        }
        return payload;
    }
}
