package io.ferrymq.store.log;

import static io.ferrymq.store.log.TestStore.SEGMENT_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.store.Changes;
import io.ferrymq.store.Room;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of the files of a backlog that has just been drained. */
class SparesTest {
    private static final int ENTRIES = 600;
    private static final long MOMENT_MILLIS = 500;
    private static final long LITTLE = 5L * SEGMENT_BYTES;

    @TempDir
    Path root;

    private long lastKey;

    @Test
    void aBacklogThatComesBackSoonIsWrittenOnce() throws IOException {
        try (TestStore test = new TestStore(root)) {
            fillAndDrain(test, ENTRIES);
            Set<String> written = new HashSet<>();
            test.disk.afterWrite = (name, bytes, offset) -> written.add(name);

            fillAndDrain(test, ENTRIES / 2);

            assertThat(written).anyMatch(name -> name.endsWith(".log")).noneMatch(name -> name.endsWith(".spare"));
            test.scheduler.runUntilIdle();
            assertThat(test.disk.usedBytes()).isLessThan(LITTLE);
        }
    }

    @Test
    void theyGoBeforeAnybodyIsRefused() throws IOException {
        try (TestStore test = new TestStore(root)) {
            fillAndDrain(test, ENTRIES);
            test.disk.capacity = test.disk.usedBytes();

            assertThat(test.store.roomFor(3 * SEGMENT_BYTES)).isEqualTo(Room.PLENTY);

            test.write(++lastKey, 3 * SEGMENT_BYTES);
            assertThat(test.failures).isEmpty();
        }
    }

    @Test
    void aStopLeavesNoneBehind() throws IOException {
        TestStore test = new TestStore(root);
        try (test) {
            fillAndDrain(test, ENTRIES);
            assertThat(test.disk.usedBytes()).isGreaterThan(3 * LITTLE);
        }
        assertThat(test.disk.usedBytes()).isLessThan(LITTLE);
    }

    private void fillAndDrain(TestStore test, int entries) throws IOException {
        Changes removals = new Changes();
        for (int left = entries; left > 0; left--) {
            test.append(++lastKey, 4000);
            removals.remove(lastKey);
        }
        test.store.sync(test.store.append(removals));
        test.scheduler.runAllDueWithin(MOMENT_MILLIS);
    }
}
