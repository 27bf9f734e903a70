package io.ferrymq.server.stomp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import io.ferrymq.server.gateway.Payload;
import io.ferrymq.server.json.BodyText;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.stomp.StompCommand;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Sends a connection's messages as MESSAGE frames. Every kind of body has a form there, and none is deserialized. */
final class MessageFrames {
    static final String MESSAGE_ID_PREFIX = "ID:";
    static final char ACK_SEPARATOR = '@';

    private static final ByteBuffer NO_BODY = ByteBuffer.allocate(0);

    private final Client client;
    private final Destinations destinations;
    private long lastNumber;

    MessageFrames(Client client, Destinations destinations) {
        this.client = client;
        this.destinations = destinations;
    }

    Head begin(@Nullable String subscriptionId) {
        return new Head(StompCommand.MESSAGE, client.version()).with(Headers.SUBSCRIPTION, subscriptionId);
    }

    /** Returns a new number for a delivery, which a client of STOMP 1.2 is given to acknowledge it by. */
    long numberForAck(Head head, String subscriptionKey) {
        lastNumber++;
        if (client.version() == Version.V1_2) {
            head.with(Headers.ACK, Long.toString(lastNumber) + ACK_SEPARATOR + subscriptionKey);
        }
        return lastNumber;
    }

    void send(Head head, Envelope envelope, EncodedMessage message, int countInBacklog) {
        head.with(Headers.DESTINATION, destinations.nameOf(envelope.destination()))
                .with(Headers.MESSAGE_ID, envelope.messageId())
                .with(Headers.TIMESTAMP, envelope.timestamp())
                .with(Headers.EXPIRES, envelope.expiration())
                .with(Headers.PRIORITY, envelope.priority())
                .with(Headers.PERSISTENT, Boolean.toString(envelope.persistent()));
        int count = message.deliveryCount(countInBacklog);
        if (count > 1) {
            head.with(Headers.REDELIVERED, "true").with(Headers.DELIVERY_COUNT, count);
        }
        Map<String, @Nullable Object> properties = message.properties();
        addLabels(message.labels(), properties);
        Object contentType = properties.remove(Payload.CONTENT_TYPE);
        if (contentType != null) {
            properties.put(Headers.CONTENT_TYPE, contentType);
        }
        Body body = bodyOf(message, head, properties);
        properties.forEach((name, value) -> {
            if (value != null && mayBeHeader(name, value.toString())) {
                head.with(name, value.toString());
            }
        });
        client.outlet().send(head, body.bytes(), body.text());
    }

    /** Sends a frame that stands for no message. */
    void sendEmpty(Head head, Address destination) {
        client.outlet()
                .send(head.with(Headers.DESTINATION, destinations.nameOf(destination))
                        .with(Headers.MESSAGE_ID, MESSAGE_ID_PREFIX + new UUID(0, 0)));
    }

    /** Many clients strip the spaces around a header's name and value. */
    private static boolean mayBeHeader(String name, String value) {
        String bare = name.strip();
        boolean endsBrowsing = bare.equals(Headers.BROWSER) && value.strip().equals(Browser.END);
        return !bare.isEmpty() && !Headers.OF_THE_PROTOCOL.contains(bare) && !endsBrowsing;
    }

    /** A label takes the place of a property of its name. */
    private void addLabels(Labels labels, Map<String, @Nullable Object> headers) {
        Object correlationId = labels.correlationId();
        if (correlationId != null) {
            headers.put(
                    Headers.CORRELATION_ID,
                    correlationId instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : correlationId);
        }
        if (labels.type() != null) {
            headers.put(Headers.TYPE, labels.type());
        }
        if (labels.replyTo() != null) {
            headers.put(Headers.REPLY_TO, destinations.nameOf(labels.replyTo()));
        }
    }

    private record Body(ByteBuffer bytes, boolean text) {}

    /** Adds the headers that say what the body is. */
    private static Body bodyOf(EncodedMessage message, Head head, Map<String, @Nullable Object> properties) {
        BodyType type = message.bodyType();
        ByteBuffer bytes = message.body();
        if (type == BodyType.NONE || BodyText.isNull(message)) {
            return new Body(NO_BODY, true);
        }
        if (type == BodyType.TEXT && Payload.isUtf8(bytes)) {
            // Clients know a text by its having no length, but it cannot do without one if it has a NUL.
            if (Unpooled.wrappedBuffer(bytes).bytesBefore((byte) 0) >= 0) {
                head.with(Headers.CONTENT_LENGTH, bytes.remaining()).with(Headers.TEXT_OR_BYTES, "text");
            }
            return new Body(bytes, true);
        }
        if (type != BodyType.BYTES) {
            head.with(Headers.BODY_TYPE, type.name().toLowerCase(Locale.ROOT));
            String json = BodyText.fieldsAsJson(message);
            if (json != null) {
                properties.put(Headers.CONTENT_TYPE, "application/json");
                return new Body(UTF_8.encode(json), true);
            }
            properties.put(
                    Headers.CONTENT_TYPE,
                    type == BodyType.OBJECT ? "application/x-java-serialized-object" : "application/octet-stream");
        }
        head.with(Headers.CONTENT_LENGTH, bytes.remaining());
        return new Body(bytes, false);
    }
}
