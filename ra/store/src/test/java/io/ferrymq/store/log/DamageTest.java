package io.ferrymq.store.log;

import static io.ferrymq.store.log.TestStore.bodyOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.store.DamageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a start makes of files that are not as they were written. */
class DamageTest {
    private static final String FIRST_SEGMENT = "0000000000.log";
    /** The size of a batch that holds one put with a body of 100 bytes. */
    private static final int BATCH_BYTES = 152;

    @TempDir
    Path root;

    @Test
    void everyByteOfTheLastBatchMayBeTornAndNoByteOfASealedOne() throws IOException {
        Path killed;
        try (TestStore test = new TestStore(root.resolve("live"))) {
            test.write(1, 100);
            test.write(2, 100);
            killed = test.snapshot(root.resolve("killed"));
        }
        byte[] sound = Files.readAllBytes(killed.resolve(FIRST_SEGMENT));
        for (int offset = 0; offset < 2 * BATCH_BYTES; offset += 3) {
            Files.write(killed.resolve(FIRST_SEGMENT), sound);
            flip(killed.resolve(FIRST_SEGMENT), offset);
            if (offset < BATCH_BYTES) {
                assertRefused(killed, FIRST_SEGMENT + " is damaged at offset 0");
            } else {
                try (TestStore test = new TestStore(killed)) {
                    assertThat(test.loadedKeys).containsExactly(1L);
                }
                Files.delete(killed.resolve(FIRST_SEGMENT + "." + BATCH_BYTES + ".torn"));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anIdleLogAndACleanStopSealTheLastBatch(boolean idle) throws IOException {
        Path directory = root.resolve("live");
        try (TestStore test = new TestStore(directory)) {
            test.write(1, 100);
            if (idle) {
                test.scheduler.runUntilIdle();
                directory = test.snapshot(root.resolve("killed"));
            }
        }
        flip(directory.resolve(FIRST_SEGMENT), 60);
        assertRefused(directory, FIRST_SEGMENT + " is damaged at offset 0");

        // A block that reads as zeros takes with it any proof that the log itself could hold.
        Files.write(directory.resolve(FIRST_SEGMENT), new byte[4096], StandardOpenOption.WRITE);
        assertRefused(directory, FIRST_SEGMENT + " is damaged at offset 0");
    }

    @Test
    void aKillBetweenWritesSetsNothingAside() throws IOException {
        try (TestStore test = new TestStore(root.resolve("live"))) {
            test.write(1, 100);
            try (TestStore restarted = new TestStore(test.snapshot(root.resolve("killed")))) {
                assertThat(restarted.loadedKeys).containsExactly(1L);
                assertThat(restarted.disk.list()).noneMatch(name -> name.endsWith(".torn"));
            }
        }
    }

    @Test
    void aDamagedBodyThatTheStartDidNotReadStopsTheStoreWhenItIsRead() throws IOException {
        fillSeveralSegments();
        flip(root.resolve(FIRST_SEGMENT), 500);
        try (TestStore test = new TestStore(root)) {
            assertThatThrownBy(() -> test.store.readBody(1))
                    .isInstanceOf(DamageException.class)
                    .hasMessageContaining(FIRST_SEGMENT + " is damaged at offset 16");
            assertThatThrownBy(() -> test.append(100, 1)).hasMessageContaining("damaged");
        }
    }

    @Test
    void aDamagedIndexIsRebuilt() throws IOException {
        fillSeveralSegments();
        flip(root.resolve("0000000001.index"), 20);
        try (TestStore test = new TestStore(root)) {
            assertThat(test.loadedKeys).hasSize(20);
            assertThat(test.store.readBody(5)).isEqualTo(bodyOf(5, 1000));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"manifest", FIRST_SEGMENT, "0000000001.log", "0000000002.log"})
    void aMissingFileIsRefused(String name) throws IOException {
        fillSeveralSegments();
        Files.delete(root.resolve(name));
        assertRefused(root, name + " is damaged at offset 0: the file is missing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"manifest", FIRST_SEGMENT, "0000000002.log"})
    void aTruncatedFileIsRefused(String name) throws IOException {
        fillSeveralSegments();
        Files.write(root.resolve(name), Arrays.copyOf(Files.readAllBytes(root.resolve(name)), 30));
        assertRefused(root, name + " is damaged");
    }

    @Test
    void aNewerFormatIsRefused() throws IOException {
        fillSeveralSegments();
        ByteBuffer manifest = ByteBuffer.wrap(Files.readAllBytes(root.resolve("manifest")));
        LogFormat.finishWithChecksum(manifest.putInt(8, 3).position(manifest.limit() - 4));
        Files.write(root.resolve("manifest"), manifest.array());

        assertThatThrownBy(() -> new TestStore(root))
                .hasMessageContaining("is in format 3, and this release reads formats up to 2");
    }

    private void fillSeveralSegments() throws IOException {
        try (TestStore test = new TestStore(root)) {
            for (long key = 1; key <= 20; key++) {
                test.write(key, 1000);
            }
            test.scheduler.runUntilIdle();
            assertThat(test.disk.list())
                    .contains("0000000001.index", "0000000002.log")
                    .doesNotContain("0000000003.log");
        }
    }

    private static void assertRefused(Path directory, String message) {
        assertThatThrownBy(() -> new TestStore(directory))
                .isInstanceOf(DamageException.class)
                .hasMessageContaining(message);
    }

    private static void flip(Path file, int offset) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[offset] ^= 0x10;
        Files.write(file, bytes);
    }
}
