package io.ferrymq.jms.message;

import java.io.InputStream;
import java.nio.ByteBuffer;

/** Reads from buffers in the manner of {@link InputStream}. */
final class Buffers {
    private Buffers() {}

    /** Reads up to {@code length} bytes, and returns how many, or -1 if none remain. */
    static int read(ByteBuffer in, byte[] into, int length) {
        return read(in, into, 0, length);
    }

    private static int read(ByteBuffer in, byte[] into, int offset, int length) {
        if (!in.hasRemaining()) {
            return -1;
        }
        int count = Math.min(length, in.remaining());
        in.get(into, offset, count);
        return count;
    }

    /** Streams what remains, without copying it or moving the buffer's position. Unlike the JDK's, it takes no lock for each byte. */
    static InputStream streamOf(ByteBuffer bytes) {
        ByteBuffer in = bytes.duplicate();
        return new InputStream() {
            @Override
            public int read() {
                return in.hasRemaining() ? Byte.toUnsignedInt(in.get()) : -1;
            }

            @Override
            public int read(byte[] into, int offset, int length) {
                return length == 0 ? 0 : Buffers.read(in, into, offset, length);
            }

            @Override
            public int available() {
                return in.remaining();
            }
        };
    }
}
