package io.ferrymq.server.json;

import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Values;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives text for the bodies that are not plainly text or bytes, to readers who are not in Java. */
public final class BodyText {
    private static final ByteBuffer NULL_TEXT = ByteBuffer.wrap(new byte[] {(byte) 0xFF});

    private BodyText() {}

    /** Tells whether it is a text message whose text is null. */
    public static boolean isNull(EncodedMessage message) {
        return message.bodyType() == BodyType.TEXT && message.body().equals(NULL_TEXT);
    }

    /** Returns null for a body that has no fields, or malformed ones: the broker does not check bodies. */
    public static @Nullable String fieldsAsJson(EncodedMessage message) {
        try {
            return switch (message.bodyType()) {
                case MAP -> Json.write(Values.readMap(message.body()));
                case STREAM -> Json.write(fieldsOf(message.body()));
                default -> null;
            };
        } catch (IllegalArgumentException | BufferUnderflowException malformed) {
            return null;
        }
    }

    private static List<@Nullable Object> fieldsOf(ByteBuffer stream) {
        List<@Nullable Object> fields = new ArrayList<>();
        while (stream.hasRemaining()) {
            fields.add(Values.read(stream));
        }
        return fields;
    }
}
