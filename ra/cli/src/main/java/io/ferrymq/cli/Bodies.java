package io.ferrymq.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.cli.terminal.Terminal;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.server.json.BodyText;
import java.nio.ByteBuffer;
import java.util.HexFormat;

/** Gives a message's whole body for output. A serialized object stays bytes. */
final class Bodies {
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
        if (BodyText.isNull(message)) {
            return ByteBuffer.allocate(0);
        }
        String json = BodyText.fieldsAsJson(message);
        return json == null ? message.body() : UTF_8.encode(json);
    }

    /** Returns a text as it is, a map or a stream as JSON, and any other body in hexadecimal. */
    static String readable(EncodedMessage message) {
        if (message.bodyType() == BodyType.TEXT) {
            return UTF_8.decode(bytes(message)).toString();
        }
        String json = BodyText.fieldsAsJson(message);
        ByteBuffer body = message.body();
        return json != null
                ? json
                : HexFormat.of().formatHex(body.array(), body.arrayOffset(), body.arrayOffset() + body.remaining());
    }
}
