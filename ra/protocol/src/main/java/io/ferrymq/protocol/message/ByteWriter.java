package io.ferrymq.protocol.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;

/** Writes big-endian values into an array that grows. Owned by the thread that made it. */
public class ByteWriter {
    /** Spares a large value a second copy for the few small ones that follow it. */
    private static final int SLACK_BYTES = 64;

    private ByteBuffer buffer;

    public ByteWriter(int expectedBytes) {
        buffer = ByteBuffer.allocate(expectedBytes);
    }

    public ByteWriter putByte(int value) {
        room(Byte.BYTES).put((byte) value);
        return this;
    }

    public ByteWriter putBoolean(boolean value) {
        return putByte(value ? 1 : 0);
    }

    public ByteWriter putShort(int value) {
        room(Short.BYTES).putShort((short) value);
        return this;
    }

    public ByteWriter putInt(int value) {
        room(Integer.BYTES).putInt(value);
        return this;
    }

    public ByteWriter putLong(long value) {
        room(Long.BYTES).putLong(value);
        return this;
    }

    /** Writes what {@link Values#readUuid} reads. */
    public ByteWriter putUuid(UUID id) {
        return putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
    }

    /** Writes the bytes alone, with no length. */
    public ByteWriter putRaw(byte[] bytes, int offset, int length) {
        room(length).put(bytes, offset, length);
        return this;
    }

    /** Writes what remains in the buffer, whose position stays as it is. */
    public ByteWriter putRaw(ByteBuffer bytes) {
        room(bytes.remaining()).put(bytes.duplicate());
        return this;
    }

    /** Like {@link #putRaw}, for bytes that nobody will change, so that a subclass may refer to them instead. */
    public ByteWriter putLasting(byte[] bytes, int offset, int length) {
        return putRaw(bytes, offset, length);
    }

    /** Writes a length and the bytes, for {@link Values#readBytes}. */
    public ByteWriter putBytes(byte[] bytes) {
        return putInt(bytes.length).putRaw(bytes, 0, bytes.length);
    }

    /** Writes a length and the UTF-8 bytes, for {@link Values#readString}. */
    public ByteWriter putString(String text) {
        return putBytes(text.getBytes(UTF_8));
    }

    public int size() {
        return buffer.position();
    }

    /** Returns what has been written so far, without copying it. Later writes leave the view as it is. */
    public ByteBuffer view() {
        return buffer.slice(0, size());
    }

    /** Starts again from the beginning, which spoils earlier views. */
    public void clear() {
        buffer.clear();
    }

    public byte[] toArray() {
        return Arrays.copyOf(buffer.array(), size());
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            int needed = Math.addExact(size(), bytes);
            buffer = ByteBuffer.allocate(Math.max(needed + SLACK_BYTES, 2 * buffer.capacity()))
                    .put(buffer.flip());
        }
        return buffer;
    }
}
