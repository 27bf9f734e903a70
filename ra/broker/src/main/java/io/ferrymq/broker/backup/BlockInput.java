package io.ferrymq.broker.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.zip.CRC32C;

/** A backup's content, of which it gives no byte before that byte's {@linkplain Blocks block} has passed its check. Owned by one thread. */
final class BlockInput {
    private final Path file;
    private final InputStream in;
    private final LongConsumer progress;
    private final CRC32C checksum = new CRC32C();
    private ByteBuffer piece = ByteBuffer.allocate(0);
    private long blockAt;
    private long offset;

    /** @param progress is told how much of the file has been read */
    BlockInput(Path file, InputStream in, LongConsumer progress) throws IOException {
        this.file = file;
        this.in = in;
        this.progress = progress;
        byte[] magic = in.readNBytes(Blocks.MAGIC.length());
        offset = magic.length;
        if (!Blocks.MAGIC.startsWith(new String(magic, UTF_8))) {
            throw damage("it does not start as Ferry's backups do, so it may be no backup at all");
        }
    }

    ByteBuffer read(int length) throws IOException {
        return ByteBuffer.wrap(readBytes(length));
    }

    byte[] readBytes(int length) throws IOException {
        if (length < 0) {
            throw damage("a length is negative");
        }
        // It grows with what is really there, so a wrong length cannot use up the heap.
        byte[] bytes = new byte[Math.min(length, Blocks.PIECE_BYTES)];
        for (int filled = 0; filled < length; ) {
            if (!piece.hasRemaining()) {
                readBlock();
            }
            if (filled == bytes.length) {
                bytes = Arrays.copyOf(bytes, (int) Math.min(length, 4L * filled));
            }
            int count = Math.min(piece.remaining(), bytes.length - filled);
            piece.get(bytes, filled, count);
            filled += count;
        }
        return bytes;
    }

    /** Returns the file's size. */
    long checkEnd() throws IOException {
        if (piece.hasRemaining() || in.read() >= 0) {
            throw new BadBackupException(file, offset, "there is more after its last entry");
        }
        return offset;
    }

    /** Returns an exception for something that is wrong in the latest block. */
    BadBackupException damage(String finding) {
        return new BadBackupException(file, blockAt, finding);
    }

    private void readBlock() throws IOException {
        blockAt = offset;
        ByteBuffer prefix = readFile(Integer.BYTES);
        int length = prefix.getInt(0);
        if (length <= 0 || length > Blocks.PIECE_BYTES) {
            throw damage("a block has an impossible length");
        }
        piece = readFile(length);
        checksum.update(prefix);
        checksum.update(piece.duplicate());
        if (readFile(Integer.BYTES).getInt() != (int) checksum.getValue()) {
            throw damage("a block fails its checksum");
        }
        progress.accept(offset);
    }

    private ByteBuffer readFile(int length) throws IOException {
        byte[] bytes = new byte[length];
        int count = in.readNBytes(bytes, 0, length);
        offset += count;
        if (count < length) {
            throw new BadBackupException(file, offset, "the file is cut short");
        }
        return ByteBuffer.wrap(bytes);
    }
}
