package io.ferrymq.protocol.wire;

import io.ferrymq.protocol.message.ByteWriter;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/**
 * A request or an event, as the frames that are yet to be written. It refers to the messages in it instead of copying
 * them. Owned by one thread at a time.
 */
public final class Outgoing {
    /** Anything shorter is quicker to copy than to refer to. */
    private static final int LEAST_SHARED_BYTES = 256;

    /** Takes bytes, which it must copy. */
    public interface Sink {
        void put(byte[] bytes, int offset, int length);
    }

    private final Deque<ByteBuffer> pieces = new ArrayDeque<>(3);
    private int size;
    private int written;

    public Outgoing(Consumer<ByteWriter> encoder) {
        Splicer fields = new Splicer();
        encoder.accept(fields);
        fields.endPiece();
    }

    /** Returns the size of the whole, without the frames' own bytes. */
    public int size() {
        return size;
    }

    public boolean fitsInFrame() {
        return size <= Framing.MAX_FRAME_BYTES;
    }

    public boolean hasFrames() {
        return written < size;
    }

    /** Writes the only frame, of one that {@link #fitsInFrame}. */
    public void writeWhole(Sink out) {
        writeFrame(Framing.header(size), size, out);
    }

    /** Writes the next frame, of one that does not. */
    public void writeFragment(int stream, Sink out) {
        int length = Math.min(size - written, Framing.FRAGMENT_BYTES);
        writeFrame(Framing.fragmentHeader(stream, size, length), length, out);
    }

    private void writeFrame(byte[] header, int length, Sink out) {
        out.put(header, 0, header.length);
        for (int end = written + length; written < end; ) {
            ByteBuffer piece = pieces.element();
            int count = Math.min(piece.remaining(), end - written);
            out.put(piece.array(), piece.arrayOffset() + piece.position(), count);
            written += count;
            if (!piece.position(piece.position() + count).hasRemaining()) {
                pieces.remove();
            }
        }
    }

    private void add(ByteBuffer piece) {
        size = Math.addExact(size, piece.remaining());
        pieces.add(piece);
    }

    /** Cuts the fields into pieces, between which the long arrays go. */
    private final class Splicer extends ByteWriter {
        private int pieceStart;

        Splicer() {
            super(64);
        }

        @Override
        public ByteWriter putLasting(byte[] bytes, int offset, int length) {
            if (length < LEAST_SHARED_BYTES) {
                return putRaw(bytes, offset, length);
            }
            endPiece();
            add(ByteBuffer.wrap(bytes, offset, length));
            return this;
        }

        void endPiece() {
            if (pieceStart < super.size()) {
                add(view().position(pieceStart));
                pieceStart = super.size();
            }
        }
    }
}
