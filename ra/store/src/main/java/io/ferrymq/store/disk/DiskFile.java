package io.ferrymq.store.disk;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;

/** An open file. Thread-safe, and unharmed by interrupts. */
public interface DiskFile extends Closeable {

    long size() throws IOException;

    /** Fills the buffer, or throws {@link EOFException}. */
    void read(ByteBuffer into, long offset) throws IOException;

    /** Writes all that remains in the buffer. A power cut may lose any part of it. */
    default void write(ByteBuffer from, long offset) throws IOException {
        writeDurably(from, offset);
    }

    /** Writes all that remains in the buffer, and returns once it is durable. */
    void writeDurably(ByteBuffer from, long offset) throws IOException;

    default ByteBuffer read(long offset, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        read(bytes, offset);
        return bytes.flip();
    }
}
