package io.ferrymq.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.cli.terminal.Terminal;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Values;
import io.ferrymq.server.json.Json;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a message's whole body for output. A serialized object stays bytes. */
final class Bodies {
    /** Stands for the null text. */
    private static final ByteBuffer NO_TEXT = ByteBuffer.wrap(new byte[] {(byte) 0xFF});

    private Bodies() {}

    /** Writes the body's bytes, unless a terminal would obey them. */
    static void write(EncodedMessage message, Terminal terminal) {
        if (terminal.showsOutput()) {
            readable(message).lines().forEach(terminal.out()::line);
        } else {
            terminal.out().write(bytes(message));
        }
    }

    /** Returns a map or a stream as JSON, and any other body as it was sent. */
    private static ByteBuffer bytes(EncodedMessage message) {
        if (message.bodyType() == BodyType.TEXT && message.body().equals(NO_TEXT)) {
            return ByteBuffer.allocate(0);
        }
        String json = fieldsAsJson(message);
        return json == null ? message.body() : UTF_8.encode(json);
    }

    /** Returns a text as it is, a map or a stream as JSON, and any other body in hexadecimal. */
    static String readable(EncodedMessage message) {
        if (message.bodyType() == BodyType.TEXT) {
            return UTF_8.decode(bytes(message)).toString();
        }
        String json = fieldsAsJson(message);
        ByteBuffer body = message.body();
        return json != null
                ? json
                : HexFormat.of().formatHex(body.array(), body.arrayOffset(), body.arrayOffset() + body.remaining());
    }

    /** Returns null for a body that has no fields, or malformed ones: the broker does not check bodies. */
    private static @Nullable String fieldsAsJson(EncodedMessage message) {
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
