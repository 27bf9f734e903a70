package io.ferrymq.jms.message;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Reads from buffers in the manner of {@link InputStream}. */
final class Buffers {
    private Buffers() {}

    /** Reads up to {@code length} bytes, and returns how many, or -1 if none remain. */
    static int read(ByteBuffer in, byte[] into, int length) {
        if (!in.hasRemaining()) {
            return -1;
        }
        int count = Math.min(length, in.remaining());
        in.get(into, 0, count);
        return count;
    }

    /** Streams what remains, without copying it or moving the buffer's position. */
    static InputStream streamOf(ByteBuffer in) {
        return new ByteArrayInputStream(in.array(), in.arrayOffset() + in.position(), in.remaining());
    }
}
