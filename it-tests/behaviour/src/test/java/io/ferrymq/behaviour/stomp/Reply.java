package io.ferrymq.behaviour.stomp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A frame from the broker.
 *
 * @param headers as they were written, with their escapes
 */
public record Reply(String command, Map<String, String> headers, ByteBuffer body) {
    /** Skips heart-beats, and returns null at the end of the stream. */
    static @Nullable Reply read(InputStream in) throws IOException {
        byte[] line;
        do {
            line = readUntil('\n', in);
        } while (line != null && line.length == 0);
        if (line == null) {
            return null;
        }
        String command = new String(line, UTF_8);
        Map<String, String> headers = new LinkedHashMap<>();
        for (line = readUntil('\n', in); line.length > 0; line = readUntil('\n', in)) {
            String[] parts = new String(line, UTF_8).split(":", 2);
            assertThat(headers.put(parts[0], parts[1]))
                    .as("an earlier %s", parts[0])
                    .isNull();
        }
        String length = headers.get("content-length");
        byte[] body = length == null ? readUntil(0, in) : in.readNBytes(Integer.parseInt(length));
        assertThat(length == null || in.read() == 0).as("a NUL after the body").isTrue();
        return new Reply(command, headers, ByteBuffer.wrap(body));
    }

    public String text() {
        return new String(bytes(), UTF_8);
    }

    byte[] bytes() {
        byte[] bytes = new byte[body.remaining()];
        body.get(0, bytes);
        return bytes;
    }

    String header(String name) {
        return headers.get(name);
    }

    /** Returns the header by which STOMP 1.2 acknowledges it. */
    String id() {
        return "id:" + header("ack");
    }

    private static byte @Nullable [] readUntil(int end, InputStream in) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int next = in.read(); next != end; next = in.read()) {
            if (next < 0) {
                return null;
            }
            bytes.write(next);
        }
        return bytes.toByteArray();
    }
}
