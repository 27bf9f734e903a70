package io.ferrymq.replication.replica;

import io.ferrymq.store.DamageException;
import io.ferrymq.store.disk.FileDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.apache.ratis.server.protocol.TermIndex;

/**
 * Names the entry of the Raft log through which the store is synced. A start applies the entries after it again.
 *
 * <pre>
 * | term: i64 | index: i64 | CRC32C of both: i32 |
 * </pre>
 */
record CheckpointFile(Path path) {
    private static final int CONTENT_BYTES = 2 * Long.BYTES;
    private static final int BYTES = CONTENT_BYTES + Integer.BYTES;

    /** Returns {@link TermIndex#INITIAL_VALUE} if there is no such file. */
    TermIndex read() throws IOException {
        if (!Files.exists(path)) {
            return TermIndex.INITIAL_VALUE;
        }
        byte[] bytes = Files.readAllBytes(path);
        ByteBuffer in = ByteBuffer.wrap(bytes);
        if (in.capacity() != BYTES || in.getInt(CONTENT_BYTES) != checksumOf(bytes)) {
            throw new DamageException(path.toString(), 0, "it fails its checksum");
        }
        return TermIndex.valueOf(in.getLong(), in.getLong());
    }

    void write(TermIndex entry) throws IOException {
        ByteBuffer out = ByteBuffer.allocate(BYTES).putLong(entry.getTerm()).putLong(entry.getIndex());
        FileDisk.replace(path, out.putInt(checksumOf(out.array())).array());
    }

    private static int checksumOf(byte[] file) {
        CRC32C checksum = new CRC32C();
        checksum.update(file, 0, CONTENT_BYTES);
        return (int) checksum.getValue();
    }
}
