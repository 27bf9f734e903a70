package io.ferrymq.store.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.store.DamageException;
import io.ferrymq.store.disk.Disk;
import io.ferrymq.store.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.UUID;

/**
 * Says what the data directory is and how much log it must hold, so that a missing segment or end is noticed. It fits in
 * one sector, and is rewritten in place, which works on a full disk.
 *
 * <pre>
 * | "FerryLog" | format version: 4 | store id: 16 | salt: 8 | segment bytes: 4 |
 * | first: 4 | last: 4 | sealed: 8 | checksum: 4 |
 * </pre>
 *
 * @param last one less than {@code first} in a new store
 * @param sealed a position that the log is known to have reached
 */
record Manifest(UUID storeId, long salt, int segmentBytes, int first, int last, long sealed) {
    static final String FILE = "manifest";

    private static final long MAGIC =
            ByteBuffer.wrap("FerryLog".getBytes(UTF_8)).getLong();
    private static final int PREAMBLE_BYTES = 12;
    private static final int BYTES = 60;
    /** The first segments are small, so that a new broker starts at once and a quiet one takes little disk. */
    private static final int DOUBLINGS = 5;

    static Manifest create(Disk disk, int segmentBytes) throws IOException {
        Manifest manifest = new Manifest(UUID.randomUUID(), new SecureRandom().nextLong(), segmentBytes, 0, -1, 0);
        try (DiskFile file = disk.create(FILE + ".new")) {
            manifest.writeTo(file);
        }
        disk.rename(FILE + ".new", FILE);
        disk.syncNames();
        return manifest;
    }

    static Manifest read(Disk disk) throws IOException {
        ByteBuffer in;
        try (DiskFile file = disk.open(FILE)) {
            in = file.read(0, (int) Math.min(file.size(), 4096));
        }
        if (in.limit() < PREAMBLE_BYTES || in.getLong() != MAGIC || !LogFormat.endsWithChecksum(in)) {
            throw new DamageException(disk.describe(FILE), 0, "it is not a sound manifest");
        }
        int version = in.getInt();
        if (version != LogFormat.VERSION) {
            throw new IOException(disk.describe(FILE) + " is in format " + version + ", and this release reads format "
                    + LogFormat.VERSION + ". Use the release of Ferry that wrote it, or a later one.");
        }
        UUID storeId = new UUID(in.getLong(), in.getLong());
        return new Manifest(storeId, in.getLong(), in.getInt(), in.getInt(), in.getInt(), in.getLong());
    }

    /** Returns the size that a segment's file is given before it is used. Only one huge step makes it larger. */
    int capacity(int segment) {
        return segmentBytes >> Math.max(DOUBLINGS - segment, 0);
    }

    Manifest withSegments(int newFirst, int newLast) {
        return new Manifest(storeId, salt, segmentBytes, newFirst, newLast, sealed);
    }

    Manifest sealedAt(long position) {
        return new Manifest(storeId, salt, segmentBytes, first, last, position);
    }

    void writeTo(DiskFile file) throws IOException {
        ByteBuffer out = ByteBuffer.allocate(BYTES).putLong(MAGIC).putInt(LogFormat.VERSION);
        out.putLong(storeId.getMostSignificantBits()).putLong(storeId.getLeastSignificantBits());
        out.putLong(salt).putInt(segmentBytes).putInt(first).putInt(last).putLong(sealed);
        file.writeDurably(LogFormat.finishWithChecksum(out), 0);
    }
}
