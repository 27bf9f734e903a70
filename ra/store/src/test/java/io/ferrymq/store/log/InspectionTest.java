package io.ferrymq.store.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.store.Change;
import io.ferrymq.store.Changes;
import io.ferrymq.store.disk.DiskFile;
import io.ferrymq.store.disk.Folder;
import io.ferrymq.store.disk.ReadOnlyFolder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class InspectionTest implements Findings {
    private static final String FIRST_SEGMENT = "0000000000.log";

    private final List<String> damage = new ArrayList<>();
    private final List<Long> soundKeys = new ArrayList<>();
    private final List<Long> lostKeys = new ArrayList<>();
    private boolean hasGaps;
    private int failedReads;

    @TempDir
    Path root;

    @Test
    void everyByteOfABatchMayBeDamagedAndNoWrongChangeIsTaken() throws IOException {
        try (TestStore test = new TestStore(root)) {
            test.write(1, 20);
            test.store.sync(
                    test.store.append(new Changes().add(put(2)).remove(1).add(put(3))));
            test.write(4, 20);
        }
        byte[] sound = Files.readAllBytes(root.resolve(FIRST_SEGMENT));
        int putBytes = LogFormat.sizeOf(put(2));
        int start = (int) LogFormat.sizeOfBatch(putBytes);
        int content = start + LogFormat.HEADER_BYTES + LogFormat.PUT_PREFIX_BYTES;

        for (int at = start; at < start + LogFormat.sizeOfBatch(2L * putBytes + LogFormat.REMOVE_BYTES); at++) {
            byte[] bytes = sound.clone();
            bytes[at] ^= 2;
            Files.write(root.resolve(FIRST_SEGMENT), bytes);
            inspect(new ReadOnlyFolder(root));

            assertThat(damage).singleElement().asString().contains("at offset " + start);
            assertThat(soundKeys).contains(4L).containsAnyOf(2L, 3L).isSubsetOf(1L, 2L, 3L, 4L);
            assertThat(soundKeys.contains(1L)).isEqualTo(hasGaps);
            if (at >= content && at < content + Long.BYTES + 20) {
                assertThat(soundKeys).containsExactly(3L, 4L);
                assertThat(lostKeys).containsExactly(2L);
            }
        }
    }

    @Test
    void aBlockThatTheDiskCannotReadCostsOnlyWhatIsInIt() throws IOException {
        try (TestStore test = new TestStore(root)) {
            for (long key = 1; key <= 10; key++) {
                test.write(key, 1000);
            }
        }

        inspect(new BadBlock(new ReadOnlyFolder(root), "0000000001.log", 4096));

        assertThat(damage.get(0)).contains("0000000001.log is damaged at offset 4096: the disk cannot read");
        assertThat(soundKeys).containsExactly(1L, 2L, 3L, 4L, 5L, 6L);
        assertThat(failedReads).isLessThanOrEqualTo(2);
    }

    @Test
    @Timeout(30)
    void aBodyFullOfFalsePutsIsSearchedInLinearTime() throws IOException {
        ByteBuffer body = ByteBuffer.allocate(8 << 20);
        while (body.remaining() >= LogFormat.PUT_PREFIX_BYTES) {
            body.put(LogFormat.PUT).putLong(9).putInt(0).putInt(1 << 20);
        }
        try (TestStore test = new TestStore(root)) {
            test.store.sync(test.store.append(
                    new Changes().add(TestStore.put(1, body.array())).add(put(2))));
        }
        byte[] bytes = Files.readAllBytes(root.resolve(FIRST_SEGMENT));
        bytes[LogFormat.HEADER_BYTES] = 7;
        Files.write(root.resolve(FIRST_SEGMENT), bytes);

        inspect(new ReadOnlyFolder(root));

        assertThat(soundKeys).containsExactly(2L);
    }

    @Override
    public void damage(String description) {
        damage.add(description);
    }

    @Override
    public void note(String description) {}

    private static Change put(long key) {
        return TestStore.put(key, TestStore.bodyOf(key, 20));
    }

    private void inspect(Folder folder) throws IOException {
        List.of(damage, soundKeys, lostKeys).forEach(List::clear);
        try (folder;
                Inspection inspection = Inspection.of(folder, this)) {
            inspection.forEach(found ->
                    (found.sound() ? soundKeys : lostKeys).add(found.entry().key()));
            hasGaps = inspection.hasGaps();
        }
    }

    private final class BadBlock implements Folder {
        private final Folder folder;
        private final String badFile;
        private final long badOffset;

        BadBlock(Folder folder, String badFile, long badOffset) {
            this.folder = folder;
            this.badFile = badFile;
            this.badOffset = badOffset;
        }

        @Override
        public List<String> list() throws IOException {
            return folder.list();
        }

        @Override
        public DiskFile open(String name) throws IOException {
            DiskFile file = folder.open(name);
            return new DiskFile() {
                @Override
                public long size() throws IOException {
                    return file.size();
                }

                @Override
                public void read(ByteBuffer into, long offset) throws IOException {
                    if (name.equals(badFile) && offset + into.remaining() > badOffset && offset < badOffset + 4096) {
                        failedReads++;
                        throw new IOException("Input/output error");
                    }
                    file.read(into, offset);
                }

                @Override
                public void writeDurably(ByteBuffer from, long offset) {
                    throw new AssertionError("An inspection wrote to " + name);
                }

                @Override
                public void close() throws IOException {
                    file.close();
                }
            };
        }

        @Override
        public String describe(String name) {
            return name;
        }

        @Override
        public void close() throws IOException {
            folder.close();
        }
    }
}
