package io.ferrymq.protocol.message;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The headers that an application sets.
 *
 * @param correlationId a {@code String}, a {@code byte[]} or null
 */
public record Labels(
        @Nullable Address replyTo,
        @Nullable Object correlationId,
        @Nullable String type) {
    public static final Labels NONE = new Labels(null, null, null);

    static Labels read(ByteBuffer in) {
        Address replyTo = in.get() != 0 ? Address.read(in) : null;
        Object correlationId = Values.read(in);
        Object type = Values.read(in);
        if ((replyTo != null && replyTo.name().isBlank())
                || !(correlationId == null || correlationId instanceof String || correlationId instanceof byte[])
                || !(type == null || type instanceof String)) {
            throw new IllegalArgumentException("A JMSReplyTo, JMSCorrelationID or JMSType that no application can set");
        }
        return new Labels(replyTo, correlationId, (String) type);
    }

    void write(ByteWriter out) {
        out.putBoolean(replyTo != null);
        if (replyTo != null) {
            replyTo.write(out);
        }
        Values.write(out, correlationId);
        Values.write(out, type);
    }
}
