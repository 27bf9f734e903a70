package io.ferrymq.store.log;

import io.ferrymq.store.Change;
import io.ferrymq.store.Changes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** Writes batches in the {@link LogFormat}. Owned by whichever thread leads the {@link GroupCommit}. */
final class BatchWriter {
    private static final int LEAST_BUFFER_BYTES = 256 * 1024;
    /** A larger batch takes a sync for each time that it fills the buffer. */
    private static final int MOST_BUFFER_BYTES = 4 << 20;

    private static final int LONGEST_TRAILER =
            LogFormat.ALIGNMENT + LogFormat.CHECKSUM_BYTES + LogFormat.END_MARK_BYTES;

    private final Segments segments;
    private final Runnable onNewSegment;
    private final CRC32C checksum = new CRC32C();
    private int mostBufferBytes;
    private ByteBuffer buffer;
    private long bufferPosition;
    private long logEnd;

    BatchWriter(Segments segments, Runnable onNewSegment, long logEnd) {
        this.logEnd = logEnd;
        this.segments = segments;
        this.onNewSegment = onNewSegment;
        mostBufferBytes = Math.min(MOST_BUFFER_BYTES, segments.manifest().segmentBytes());
        buffer = ByteBuffer.allocateDirect(Math.min(LEAST_BUFFER_BYTES, mostBufferBytes));
    }

    /** Returns once the batch is durable. */
    void write(Batch batch) throws IOException {
        int segment = Position.segment(batch.position);
        if (segment > segments.manifest().last()) {
            if (segment > Position.segment(logEnd)) {
                closeSegment();
            }
            segments.add(segment);
            onNewSegment.run();
        }
        growBufferFor(batch.end() - batch.position + LONGEST_TRAILER);
        bufferPosition = batch.position;
        checksum.reset();
        buffer.clear().putLong(batch.position).putInt(batch.changesLength());
        buffer.putInt(LogFormat.headerChecksum(segments.manifest().salt(), batch.position, batch.changesLength()));
        for (Changes step : batch.steps) {
            for (Change change : step) {
                put(change);
            }
        }
        finish(batch.end());
        logEnd = batch.end();
    }

    private void growBufferFor(long bytes) {
        if (buffer.capacity() < Math.min(bytes, mostBufferBytes)) {
            try {
                buffer = ByteBuffer.allocateDirect((int) Math.min(4 * bytes, mostBufferBytes));
            } catch (OutOfMemoryError e) {
                // Others have used up the JVM's direct memory, which need cost the log only more syncs.
                // Asking again would stall every commit, since the JVM waits for a collection before it refuses.
                mostBufferBytes = buffer.capacity();
            }
        }
    }

    private void closeSegment() throws IOException {
        bufferPosition = logEnd;
        buffer.clear().putLong(LogFormat.closeMark(logEnd));
        flush();
    }

    private void put(Change change) throws IOException {
        long position = bufferPosition + buffer.position();
        room(LogFormat.PUT_PREFIX_BYTES)
                .put(change.isPut() ? LogFormat.PUT : LogFormat.REMOVE)
                .putLong(change.key());
        if (change.isPut()) {
            buffer.putInt(change.head().length).putInt(change.bodyLength());
            put(ByteBuffer.wrap(change.head()));
            for (ByteBuffer piece : change.bodyPieces()) {
                put(piece);
            }
            room(LogFormat.CHECKSUM_BYTES)
                    .putInt(LogFormat.putChecksum(segments.manifest().salt(), position, change));
        }
    }

    private void put(ByteBuffer bytes) throws IOException {
        for (int from = bytes.position(); from < bytes.limit(); ) {
            int length = Math.min(bytes.limit() - from, room(1).remaining());
            buffer.put(bytes.array(), bytes.arrayOffset() + from, length);
            from += length;
        }
    }

    private void finish(long end) throws IOException {
        room(LONGEST_TRAILER);
        while (bufferPosition + buffer.position() < end - LogFormat.CHECKSUM_BYTES) {
            buffer.put((byte) 0);
        }
        addBufferToChecksum();
        buffer.putInt((int) checksum.getValue()).putLong(LogFormat.endMark(end));
        flush();
    }

    private ByteBuffer room(int bytes) throws IOException {
        if (buffer.remaining() < bytes) {
            addBufferToChecksum();
            flush();
        }
        return buffer;
    }

    private void addBufferToChecksum() {
        checksum.update(buffer.slice(0, buffer.position()));
    }

    private void flush() throws IOException {
        int length = buffer.position();
        segments.file(Position.segment(bufferPosition)).writeDurably(buffer.flip(), Position.offset(bufferPosition));
        bufferPosition += length;
        buffer.clear();
    }
}
