package io.ferrymq.jms.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.jms.destination.Destinations;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Labels;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import org.jspecify.annotations.Nullable;

/** The headers that an application sets, which travel as {@link Labels}. Owned by one message. */
final class ApplicationHeaders {
    @Nullable
    Destination replyTo;

    @Nullable
    String type;

    /** A string or a byte array, as it was set. Each is read as the other through UTF-8. */
    @Nullable
    Object correlationId;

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

    @Nullable
    String correlationText() {
        return correlationId instanceof byte[] bytes ? new String(bytes, UTF_8) : (String) correlationId;
    }

    byte @Nullable [] correlationBytes() {
        return correlationId instanceof String text ? text.getBytes(UTF_8) : (byte[]) Conversions.copyOf(correlationId);
    }
}
