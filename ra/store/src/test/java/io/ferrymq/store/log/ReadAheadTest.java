package io.ferrymq.store.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadAheadTest {
    private static final int ENTRIES = 1000;
    private static final int BODY_BYTES = 50;

    @TempDir
    Path root;

    @Test
    void entriesThatAreReadInOrderShareReadsAndOthersCostOnlyTheirOwnBytes() throws IOException {
        try (TestStore test = new TestStore(root)) {
            for (long key = 1; key <= ENTRIES; key++) {
                test.append(key, BODY_BYTES);
            }
            test.write(ENTRIES + 1, BODY_BYTES);

            test.disk.bytesRead.set(0);
            for (long key = ENTRIES; key >= 1; key--) {
                assertIntact(test, key);
            }
            assertThat(test.disk.bytesRead).hasValue((long) ENTRIES * LogFormat.sizeOfPut(Long.BYTES, BODY_BYTES));

            test.disk.reads.set(0);
            for (long key = 1; key <= ENTRIES; key++) {
                assertIntact(test, key);
            }
            assertThat(test.disk.reads).hasValueLessThan(ENTRIES / 10);
        }
    }

    @Test
    void aReaderAtTheEndOfTheLogNeverKeepsWhatWasNotYetWritten() throws IOException {
        try (TestStore test = new TestStore(root)) {
            for (long key = 1; key <= 50; key++) {
                test.write(key, BODY_BYTES);
                assertIntact(test, key);
            }
        }
    }

    private static void assertIntact(TestStore test, long key) throws IOException {
        assertThat(test.store.readBody(key)).isEqualTo(TestStore.bodyOf(key, BODY_BYTES));
    }
}
