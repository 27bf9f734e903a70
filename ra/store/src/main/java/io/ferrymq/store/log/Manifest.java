package io.ferrymq.store.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.store.DamageException;
import io.ferrymq.store.UnknownFormatException;
import io.ferrymq.store.disk.Disk;
import io.ferrymq.store.disk.DiskFile;
import io.ferrymq.store.disk.Folder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.UUID;

/**
 * Says what the data directory is and how much log it must hold, so that a missing segment or end is noticed. It fits in
 * one sector, and is rewritten in place, which works on a full disk.
 *
 * <pre>
 * | "FerryLog" | format version: 4 | store id: 16 | salt: 4 | segment bytes: 4 |
 * | first: 4 | last: 4 | sealed: 8 | checksum: 4 |
 * </pre>
 *
 * @param last one less than {@code first} in a new store
 * @param sealed a position that the log is known to have reached
 */
record Manifest(UUID storeId, int salt, int segmentBytes, int first, int last, long sealed) {
    static final String FILE = "manifest";

    private static final long MAGIC =
            ByteBuffer.wrap("FerryLog".getBytes(UTF_8)).getLong();
    private static final int PREAMBLE_BYTES = 12;
    private static final int BYTES = 56;
    /** The first segments are small, so that a new broker starts at once and a quiet one takes little disk. */
    private static final int DOUBLINGS = 5;

    private static final int FEWEST_SEGMENTS_ON_A_DISK = 16;
    private static final int SMALLEST_FITTED_BYTES = 1 << 20;

    /** Leaves it to the caller to sync the name, as every start does. */
    static Manifest create(Disk disk, int segmentBytes) throws IOException {
        Manifest manifest =
                new Manifest(UUID.randomUUID(), new SecureRandom().nextInt(), fit(segmentBytes, disk), 0, -1, 0);
        try (DiskFile file = disk.create(FILE + ".new")) {
            manifest.writeTo(file);
        }
        disk.rename(FILE + ".new", FILE);
        return manifest;
    }

    /** The reserve is counted in segments, so with too large ones even an empty store would have no room. */
    private static int fit(int segmentBytes, Disk disk) throws IOException {
        long fitting = Long.highestOneBit(disk.usableBytes() / FEWEST_SEGMENTS_ON_A_DISK);
        return (int) Math.min(segmentBytes, Math.max(fitting, SMALLEST_FITTED_BYTES));
    }

    static Manifest read(Folder folder) throws IOException {
        ByteBuffer in;
        try (DiskFile file = folder.open(FILE)) {
            in = file.read(0, (int) Math.min(file.size(), 4096));
        }
        if (in.limit() < PREAMBLE_BYTES || in.getLong() != MAGIC || !LogFormat.endsWithChecksum(in)) {
            throw unsound(folder);
        }
        int version = in.getInt();
        if (version < 1 || version > LogFormat.VERSION) {
            throw new UnknownFormatException(folder.describe(FILE), version, LogFormat.VERSION);
        }
        if (in.limit() != BYTES) {
            throw unsound(folder);
        }
        UUID storeId = new UUID(in.getLong(), in.getLong());
        Manifest manifest = new Manifest(storeId, in.getInt(), in.getInt(), in.getInt(), in.getInt(), in.getLong());
        if (!manifest.isConsistent()) {
            throw unsound(folder);
        }
        return manifest;
    }

    static boolean isOfAnEarlierFormat(DiskFile file) throws IOException {
        return file.read(0, PREAMBLE_BYTES).getInt(Long.BYTES) < LogFormat.VERSION;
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
        out.putInt(salt).putInt(segmentBytes).putInt(first).putInt(last).putLong(sealed);
        file.writeDurably(LogFormat.finishWithChecksum(out), 0);
    }

    private boolean isConsistent() {
        return segmentBytes > 0 && first >= 0 && last >= first - 1 && last < Integer.MAX_VALUE;
    }

    private static DamageException unsound(Folder folder) {
        return new DamageException(folder.describe(FILE), 0, "it is not a sound manifest");
    }
}
