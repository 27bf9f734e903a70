package io.ferrymq.cli;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.jms.message.MessageProperties;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import io.ferrymq.protocol.support.Text;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that give a message all but its body. Filled in by the parser. */
final class Headers {
    private static final String TYPES = "boolean, byte, short, int, long, float, double or string";

    private final Map<String, Object> properties = new LinkedHashMap<>();

    @Option(
            names = {"-p", "--property"},
            paramLabel = "NAME[:TYPE]=VALUE",
            description = "A property, which is a string unless TYPE is another of " + TYPES + ". May be repeated.")
    private String[] assignments = {};

    @Option(names = "--correlationId", paramLabel = "TEXT", description = "The JMSCorrelationID.")
    private @Nullable String correlationId;

    @Option(names = "--type", paramLabel = "TEXT", description = "The JMSType.")
    private @Nullable String type;

    @Option(
            names = "--replyTo",
            paramLabel = "QUEUE",
            converter = Converters.Name.class,
            description = "The JMSReplyTo.")
    private @Nullable String replyTo;

    @Option(
            names = "--priority",
            paramLabel = "0-9",
            converter = Converters.Priority.class,
            description = "Default: " + Message.DEFAULT_PRIORITY)
    private int priority = Message.DEFAULT_PRIORITY;

    @Option(
            names = "--timeToLive",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "When it expires, such as 30s or 7d. Default: never")
    private Duration timeToLive = Duration.ZERO;

    @Option(
            names = "--delay",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "How long it waits before it is delivered.")
    private Duration delay = Duration.ZERO;

    @Option(names = "--nonPersistent", description = "Let it vanish at a restart.")
    private boolean nonPersistent;

    /** Must come before {@link #encode}. */
    void parse() {
        if (replyTo != null && replyTo.isBlank()) {
            throw CommandFailure.mistake("--replyTo needs the name of a queue.");
        }
        for (String assignment : assignments) {
            String[] sides = assignment.split("=", 2);
            if (sides.length < 2) {
                throw CommandFailure.mistake(
                        "The property " + Text.quote(assignment) + " has no value. Write NAME=VALUE.");
            }
            String[] nameAndType = sides[0].split(":", 2);
            Object value = valueOf(nameAndType.length == 2 ? nameAndType[1] : "string", sides[1]);
            try {
                new MessageProperties().set(nameAndType[0], value);
            } catch (IllegalArgumentException | JMSException e) {
                throw CommandFailure.mistake(e.getMessage() + ".");
            }
            properties.put(nameAndType[0], value);
        }
    }

    EncodedMessage encode(Channel channel, Address destination, BodyType bodyType, ByteBuffer body) {
        long now = System.currentTimeMillis();
        Envelope envelope = new Envelope(
                channel.newMessageId(),
                channel.anonymousOrigin(),
                destination,
                !nonPersistent,
                priority,
                now,
                timeToLive.isZero() ? 0 : now + timeToLive.toMillis(),
                now + delay.toMillis());
        Labels labels = new Labels(replyTo == null ? null : Address.queue(replyTo), correlationId, type);
        return EncodedMessage.encode(envelope, labels, properties, bodyType, body);
    }

    private static Object valueOf(String type, String text) {
        try {
            return switch (type) {
                case "string" -> text;
                case "boolean" -> truthOf(text);
                case "byte" -> Byte.valueOf(text);
                case "short" -> Short.valueOf(text);
                case "int" -> Integer.valueOf(text);
                case "long" -> Long.valueOf(text);
                case "float" -> Float.valueOf(text);
                case "double" -> Double.valueOf(text);
                default ->
                    throw CommandFailure.mistake(
                            "A property's type is " + Text.quote(type) + ". It must be " + TYPES + ".");
            };
        } catch (IllegalArgumentException e) {
            throw CommandFailure.mistake("A property of type " + type + " cannot be " + Text.quote(text) + ".");
        }
    }

    private static boolean truthOf(String text) {
        if (!text.matches("(?i)true|false")) {
            throw new IllegalArgumentException();
        }
        return Boolean.parseBoolean(text);
    }
}
