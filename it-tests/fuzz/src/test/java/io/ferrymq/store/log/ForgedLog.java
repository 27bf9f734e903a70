package io.ferrymq.store.log;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.ferrymq.fuzz.MemoryDisk;
import io.ferrymq.store.Change;
import io.ferrymq.store.Changes;
import io.ferrymq.store.DamageException;
import io.ferrymq.store.Store;
import io.ferrymq.store.UnknownFormatException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A small log of three segments, one of whose files a fuzzer replaces with bytes that have the right checksums. */
final class ForgedLog {
    private static final int SEGMENT_BYTES = 16 * 1024;
    private static final int SALT = 0x5a17;

    private static final MemoryDisk SOUND = assertDoesNotThrow(ForgedLog::write);

    private ForgedLog() {}

    static byte[] soundFile(String name) {
        return SOUND.get(name);
    }

    static MemoryDisk with(String name, byte[] content) {
        MemoryDisk disk = SOUND.copy();
        disk.put(name, content);
        return disk;
    }

    static byte[] withChecksum(byte[] content, boolean salted) {
        ByteBuffer file =
                ByteBuffer.allocate(content.length + LogFormat.CHECKSUM_BYTES).put(content);
        return LogFormat.finishWithChecksum(file, salted ? SALT : LogFormat.NO_SALT)
                .array();
    }

    static byte[] withoutChecksum(String name) {
        return Arrays.copyOf(soundFile(name), soundFile(name).length - LogFormat.CHECKSUM_BYTES);
    }

    /** Gives whatever has the position of a batch the checksums that its lengths call for. */
    static void mendChecksums(ByteBuffer file, int segment) {
        for (int at = 0; at + LogFormat.HEADER_BYTES <= file.limit(); at += LogFormat.ALIGNMENT) {
            long position = Position.of(segment, at);
            if (file.getLong(at) == position) {
                int length = file.getInt(at + 8);
                file.putInt(at + 12, LogFormat.headerChecksum(SALT, position, length));
                if (length >= 0 && LogFormat.sizeOfBatch(length) <= file.limit() - at) {
                    ByteBuffer batch = file.slice(at, (int) LogFormat.sizeOfBatch(length));
                    mendPuts(SegmentReader.changesOf(batch), position + LogFormat.HEADER_BYTES);
                    LogFormat.finishWithChecksum(batch.position(batch.limit() - LogFormat.CHECKSUM_BYTES));
                }
            }
        }
    }

    /**
     * A store starts or refuses, and an inspection reads the files whatever they are. If it finds no damage, the store
     * starts, and the two find the same entries.
     */
    static void assertUnderstood(MemoryDisk disk) throws IOException {
        List<String> damage = new ArrayList<>();
        Map<Long, ByteBuffer> inspected = new HashMap<>();
        try (Inspection inspection = Inspection.of(disk, collectingInto(damage))) {
            inspection.forEach(found -> inspected.put(
                    found.entry().key(), ByteBuffer.wrap(found.entry().body())));
        } catch (UnknownFormatException e) {
            damage.add(e.getMessage());
        }
        try (Store store = LogStore.open(disk, MemoryDisk.NO_TIME, SEGMENT_BYTES)) {
            List<Long> keys = new ArrayList<>();
            store.load((key, head) -> keys.add(key));
            Map<Long, ByteBuffer> loaded = new HashMap<>();
            for (long key : keys) {
                loaded.put(key, ByteBuffer.wrap(store.readBody(key)));
            }
            assertTrue(!damage.isEmpty() || loaded.equals(inspected), "The store and the inspection differ");
        } catch (DamageException | UnknownFormatException refusal) {
            assertFalse(damage.isEmpty(), () -> "The inspection missed this: " + refusal);
        }
    }

    private static void mendPuts(ByteBuffer changes, long position) {
        for (int at = 0; at < changes.limit(); ) {
            int size = LogFormat.sizeOfChangeAt(changes, at, changes.limit() - at);
            if (size == LogFormat.MALFORMED) {
                return;
            }
            Change put = LogFormat.readPutUnchecked(changes.slice(at, size));
            if (put != null) {
                changes.putInt(at + size - LogFormat.CHECKSUM_BYTES, LogFormat.putChecksum(SALT, position + at, put));
            }
            at += size;
        }
    }

    private static Findings collectingInto(List<String> damage) {
        return new Findings() {
            @Override
            public void damage(String description) {
                damage.add(description);
            }

            @Override
            public void note(String description) {}
        };
    }

    private static MemoryDisk write() throws IOException {
        MemoryDisk disk = new MemoryDisk();
        new Manifest(new UUID(1, 2), SALT, SEGMENT_BYTES, 0, -1, 0).writeTo(disk.create(Manifest.FILE));
        try (Store store = LogStore.open(disk, MemoryDisk.NO_TIME, SEGMENT_BYTES)) {
            store.start(failure -> {});
            for (long key = 1; key <= 16; key++) {
                Changes step = new Changes().add(Change.put(key, new byte[] {7, 7}, new byte[60]));
                store.sync(store.append(
                        key % 3 == 0 ? step.remove(key - 2).add(Change.put(100 + key, new byte[1])) : step));
            }
        }
        // A start makes the indexes.
        LogStore.open(disk, MemoryDisk.NO_TIME, SEGMENT_BYTES).close();
        assertEquals(2, Manifest.read(disk).last());
        return disk;
    }
}
