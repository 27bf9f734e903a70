package io.ferrymq.store.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.store.Changes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a start may rely on, of all that it finds. */
class RestartTest {
    @TempDir
    Path root;

    @Test
    void theLiveEntriesWithoutABodyCanBeLoadedAlone() throws IOException {
        long highKey = 0x1_8000_00FFL;
        try (TestStore test = new TestStore(root)) {
            test.write(1, 0);
            test.write(2, 0);
            test.write(3, 1);
            for (long key = 4; key < 10; key++) {
                test.write(key, TestStore.SEGMENT_BYTES / 2);
            }
            test.write(highKey, 0);
            test.remove(2);
        }

        try (TestStore restarted = new TestStore(root)) {
            assertThat(restarted.bodilessKeys).containsExactly(1L, highKey);
            assertThat(restarted.loadedKeys).containsExactly(1L, 3L, 4L, 5L, 6L, 7L, 8L, 9L, highKey);
        }
    }

    /** After a failed sync, Linux goes on showing the data, and never writes it. */
    @Test
    void aBatchThatOnlyThePageCacheHoldsIsWrittenAgainBeforeAnyOtherFollowsIt() throws IOException {
        Path platter;
        Path cache;
        try (TestStore test = new TestStore(root.resolve("live"))) {
            test.write(1, 100);
            platter = test.snapshot(root.resolve("platter"));
            test.write(2, 100);
            cache = test.snapshot(root.resolve("cache"));
        }
        WatchedDisk.WriteListener toPlatter = (name, bytes, offset) -> {
            try (FileChannel file = FileChannel.open(platter.resolve(name), StandardOpenOption.WRITE)) {
                file.write(bytes, offset);
            }
        };
        try (TestStore restarted = new TestStore(cache, disk -> disk.afterWrite = toPlatter)) {
            restarted.write(3, 100);
        }

        try (TestStore afterAPowerCut = new TestStore(platter)) {
            assertThat(afterAPowerCut.loadedKeys).containsExactly(1L, 2L, 3L);
        }
    }

    @Test
    void aBodyThatPosesAsALaterBatchDoesNotMakeATornWriteLookLikeDamage() throws IOException {
        // With the key as its head, the first body starts at offset 41, so that its eighth byte is aligned.
        ByteBuffer body = ByteBuffer.allocate(100).putLong(7, Position.of(0, 48));
        Path killed;
        try (TestStore test = new TestStore(root.resolve("live"))) {
            test.store.sync(test.store.append(new Changes().add(TestStore.put(1, body.array()))));
            killed = test.snapshot(root.resolve("killed"));
        }
        try (FileChannel file = FileChannel.open(killed.resolve("0000000000.log"), StandardOpenOption.WRITE)) {
            file.write(ByteBuffer.allocate(30), 130);
        }

        try (TestStore restarted = new TestStore(killed)) {
            assertThat(restarted.loadedKeys).isEmpty();
        }
    }

    @Test
    void aSpareFromALaterTimeThanARestoredBackupIsNotUsed() throws IOException {
        Path backup;
        try (TestStore test = new TestStore(root.resolve("live"))) {
            test.write(1, 3000);
            backup = test.snapshot(root.resolve("backup"));
            test.write(2, 3000);
            test.write(3, 3000);
            Files.copy(test.directory.resolve("0000000001.log"), backup.resolve("7.spare"));
        }
        try (TestStore restored = new TestStore(backup)) {
            restored.write(4, 3000);
        }

        try (TestStore restarted = new TestStore(backup)) {
            assertThat(restarted.loadedKeys).containsExactly(1L, 4L);
        }
    }
}
