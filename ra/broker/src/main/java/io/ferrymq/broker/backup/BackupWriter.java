package io.ferrymq.broker.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.store.Change;
import io.ferrymq.store.Snapshot;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.zip.CRC32C;

/**
 * Encodes a snapshot block by block, as it is asked, and holds one entry at a time. The monitor guards its progress;
 * closing needs no lock, and so never waits for the disk.
 */
public final class BackupWriter implements AutoCloseable {
    private final Snapshot snapshot;
    private final long size;
    private final CRC32C checksum = new CRC32C();
    private final Deque<ByteBuffer> unwritten = new ArrayDeque<>();
    private boolean begun;

    /** Takes over the snapshot. */
    public BackupWriter(Snapshot snapshot, long time, byte[] users) {
        this.snapshot = snapshot;
        byte[] header = new Header(time, snapshot.entryCount(), users).encode();
        unwritten.add(ByteBuffer.wrap(header));
        size = Blocks.sizeFor(
                header.length + snapshot.entryCount() * Header.ENTRY_PREFIX_BYTES + snapshot.contentBytes());
    }

    /** Returns the size that the whole backup will have. */
    public long size() {
        return size;
    }

    /** Returns the next bytes of the file, and none at its end. */
    public synchronized byte[] next() throws IOException {
        ByteBuffer piece = ByteBuffer.allocate(Blocks.PIECE_BYTES);
        while (piece.hasRemaining() && (!unwritten.isEmpty() || readEntry())) {
            ByteBuffer first = unwritten.element();
            int length = Math.min(first.remaining(), piece.remaining());
            piece.put(first.slice(first.position(), length));
            if (!first.position(first.position() + length).hasRemaining()) {
                unwritten.remove();
            }
        }
        return piece.position() == 0 ? new byte[0] : frame(piece.flip());
    }

    @Override
    public void close() {
        snapshot.close();
    }

    private boolean readEntry() throws IOException {
        Change entry = snapshot.next();
        if (entry != null) {
            unwritten.add(ByteBuffer.allocate(Header.ENTRY_PREFIX_BYTES)
                    .putLong(entry.key())
                    .putInt(entry.head().length)
                    .putInt(entry.bodyLength())
                    .flip());
            unwritten.add(ByteBuffer.wrap(entry.head()));
            entry.bodyPieces().forEach(bytes -> unwritten.add(bytes.duplicate()));
        }
        return entry != null;
    }

    private byte[] frame(ByteBuffer piece) {
        byte[] magic = (begun ? "" : Blocks.MAGIC).getBytes(UTF_8);
        begun = true;
        ByteBuffer block = ByteBuffer.allocate(magic.length + piece.remaining() + Blocks.FRAME_BYTES);
        block.put(magic).putInt(piece.remaining()).put(piece);
        checksum.update(block.array(), magic.length, block.position() - magic.length);
        return block.putInt((int) checksum.getValue()).array();
    }
}
