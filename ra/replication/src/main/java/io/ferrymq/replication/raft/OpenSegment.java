package io.ferrymq.replication.raft;

import io.ferrymq.store.DamageException;
import io.ferrymq.store.disk.FileDisk;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.apache.ratis.thirdparty.com.google.protobuf.CodedInputStream;

/**
 * The file at the end of Ratis's log, as a crash has left it. Ratis would refuse to start after a torn write, and a power
 * cut can give every node one.
 *
 * <pre>
 * | "RaftLog1" | length: varint | entry | CRC32C of both: i32 | ... | zeros |
 * </pre>
 */
final class OpenSegment {
    private static final Logger LOG = System.getLogger(OpenSegment.class.getName());
    private static final int HEADER_BYTES = 8;
    private static final int SECTOR_BYTES = 512;

    private final Path file;
    private final byte[] bytes;
    private int end;
    private int entries;

    OpenSegment(Path file) throws IOException {
        this.file = file;
        bytes = Files.readAllBytes(file);
        end = Math.min(HEADER_BYTES, bytes.length);
        for (int next = endOfEntry(); next > end && next <= bytes.length && isSound(next); next = endOfEntry()) {
            end = next;
            entries++;
        }
    }

    /** Counts those before the first that is not sound. */
    int entries() {
        return entries;
    }

    /**
     * Sets a torn write aside. It also syncs the rest, which the page cache may show although the disk never got it.
     *
     * @param synced whether what follows the sound entries is known to have been synced
     */
    void mend(boolean synced) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            if (!isZero(end, bytes.length)) {
                if (synced || !hasUnwrittenSector()) {
                    throw new DamageException(file.toString(), end, "an entry of the Raft log fails its checksum");
                }
                Path aside = file.resolveSibling("torn-" + System.currentTimeMillis());
                FileDisk.replace(aside, Arrays.copyOfRange(bytes, end, bytes.length));
                channel.truncate(end);
                LOG.log(
                        Level.WARNING,
                        () -> "The last write to " + file + " was torn, and never confirmed. It is kept in " + aside
                                + ", which you may delete.");
            }
            channel.force(true);
        }
    }

    /** Returns where the entry after the sound ones says that it ends. */
    private int endOfEntry() {
        try {
            CodedInputStream in = CodedInputStream.newInstance(bytes, end, bytes.length - end);
            int length = in.readRawVarint32();
            return length <= 0
                    ? end
                    : (int) Math.min((long) end + in.getTotalBytesRead() + length + Integer.BYTES, Integer.MAX_VALUE);
        } catch (IOException e) {
            return end;
        }
    }

    private boolean isSound(int entryEnd) {
        int checksumAt = entryEnd - Integer.BYTES;
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, end, checksumAt - end);
        return (int) checksum.getValue() == ByteBuffer.wrap(bytes).getInt(checksumAt);
    }

    /** The file is filled with zeros ahead of its entries, and a disk writes a sector whole or not at all. */
    private boolean hasUnwrittenSector() {
        int entryEnd = Math.max(endOfEntry(), end + 1);
        for (int from = end; from < entryEnd; from += SECTOR_BYTES - from % SECTOR_BYTES) {
            if (isZero(from, from + SECTOR_BYTES - from % SECTOR_BYTES)) {
                return true;
            }
        }
        return false;
    }

    private boolean isZero(int from, int to) {
        for (int at = from; at < Math.min(to, bytes.length); at++) {
            if (bytes[at] != 0) {
                return false;
            }
        }
        return true;
    }
}
