package io.ferrymq.broker.selector;

import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import java.nio.BufferUnderflowException;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One message being tested against any number of selectors. Each section of the message is decoded when a selector
 * first needs it, and at most once. Owned by the thread that made it.
 */
public final class Candidate {
    private final EncodedMessage message;
    private final int deliveryCount;
    private final Section<Envelope> envelope = new Section<>(EncodedMessage::envelope);
    private final Section<Labels> labels = new Section<>(EncodedMessage::labels);
    private final Section<Map<String, @Nullable Object>> properties = new Section<>(EncodedMessage::properties);

    /** The delivery count is what selectors see as {@code JMSXDeliveryCount}. */
    public Candidate(EncodedMessage message, int deliveryCount) {
        this.message = message;
        this.deliveryCount = message.deliveryCount(deliveryCount);
    }

    /** Returns a header or property in the form of an {@link Equality#key()}, or null if it can equal no literal. */
    public @Nullable Object keyOf(String identifier) {
        return Equality.keyOf(Identifier.named(identifier).evaluate(this));
    }

    EncodedMessage message() {
        return message;
    }

    @Nullable
    Object header(Header header) {
        return switch (header) {
            case DELIVERY_MODE -> envelope.read(sent -> sent.persistent() ? "PERSISTENT" : "NON_PERSISTENT");
            case PRIORITY -> envelope.read(Envelope::priority);
            case MESSAGE_ID -> envelope.read(Envelope::messageId);
            case TIMESTAMP -> envelope.read(Envelope::timestamp);
            case CORRELATION_ID -> labels.read(Labels::correlationId);
            case TYPE -> labels.read(Labels::type);
            case DELIVERY_COUNT -> deliveryCount;
        };
    }

    @Nullable
    Object property(String name) {
        Map<String, @Nullable Object> values = properties.decoded();
        return values == null ? null : values.get(name);
    }

    private final class Section<T> {
        private final Function<EncodedMessage, T> decoder;
        private boolean tried;
        private @Nullable T decoded;

        Section(Function<EncodedMessage, T> decoder) {
            this.decoder = decoder;
        }

        @Nullable
        Object read(Function<T, @Nullable Object> field) {
            T section = decoded();
            return section == null ? null : field.apply(section);
        }

        @Nullable
        T decoded() {
            if (!tried) {
                tried = true;
                decoded = decode();
            }
            return decoded;
        }

        private @Nullable T decode() {
            try {
                return decoder.apply(message);
            } catch (IllegalArgumentException | IndexOutOfBoundsException | BufferUnderflowException malformed) {
                // One producer's bad bytes must not stop dispatch. Whoever receives the message meets the error.
                return null;
            }
        }
    }
}
