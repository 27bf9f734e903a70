package io.ferrymq.store.log;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.store.Change;
import io.ferrymq.store.Changes;
import io.ferrymq.store.Room;
import io.ferrymq.store.Snapshot;
import io.ferrymq.store.SnapshotLostException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotTest {
    private static final int ENTRIES = 200;
    private static final int LENGTH = 4000;
    private static final long FIVE_SEGMENTS = 5L * TestStore.SEGMENT_BYTES;

    @TempDir
    Path root;

    private TestStore test;

    @BeforeEach
    void fill() throws IOException {
        test = new TestStore(root);
        for (long key = 1; key <= ENTRIES; key++) {
            test.append(key, LENGTH);
        }
    }

    @AfterEach
    void close() throws IOException {
        assertThat(test.failures).isEmpty();
        test.close();
    }

    @Test
    void itStaysAsItWasWhileEntriesAreRemovedCopiedForwardAndAdded() throws IOException {
        test.remove(2);
        try (Snapshot snapshot = test.store.snapshot(ENTRIES, ENTRIES)) {
            assertThat(snapshot.entryCount()).isEqualTo(ENTRIES - 1);
            assertThat(snapshot.contentBytes()).isEqualTo((ENTRIES - 1L) * (Long.BYTES + LENGTH));
            assertNext(snapshot, 1);
            removeAllBut(ENTRIES / 2);
            for (long key = 3; key <= ENTRIES; key++) {
                test.append(ENTRIES + key, LENGTH);
                test.remove(ENTRIES + key);
                test.scheduler.runUntilIdle();
                assertNext(snapshot, key);
            }
            test.append(3 * ENTRIES, LENGTH);
            assertThat(snapshot.next()).isNull();

            test.scheduler.runUntilIdle();
            assertThat(test.disk.usedBytes())
                    .as("what it has read is reclaimed")
                    .isLessThan(FIVE_SEGMENTS);
        }
    }

    @Test
    void itShowsNothingThatIsNotDurable() throws IOException {
        long ticket = test.store.append(new Changes().remove(1));
        try (Snapshot snapshot = test.store.snapshot(ENTRIES, ENTRIES)) {
            assertNext(snapshot, 2);
            assertThat(test.store.durableTicket()).isGreaterThanOrEqualTo(ticket);
        }
    }

    @Test
    void closingItGivesTheDiskBack() throws IOException {
        Snapshot snapshot = test.store.snapshot(ENTRIES, ENTRIES);
        removeAllBut(0);
        assertThat(test.disk.usedBytes()).isGreaterThan((long) ENTRIES * LENGTH);

        snapshot.close();
        test.scheduler.runUntilIdle();

        assertThat(test.disk.usedBytes()).isLessThan(FIVE_SEGMENTS);
        assertThatThrownBy(snapshot::next).isInstanceOf(SnapshotLostException.class);
    }

    @Test
    void itIsGivenUpWhenTheDiskIsNeeded() throws IOException {
        Snapshot snapshot = test.store.snapshot(ENTRIES, ENTRIES);
        test.disk.capacity = 20L * TestStore.SEGMENT_BYTES;
        removeAllBut(0);

        for (long key = ENTRIES + 1; key < 5 * ENTRIES; key++) {
            assertThat(test.store.roomFor(LENGTH)).isEqualTo(Room.PLENTY);
            test.append(key, LENGTH);
            test.remove(key);
            test.scheduler.runUntilIdle();
        }

        assertThatThrownBy(snapshot::next)
                .isInstanceOf(SnapshotLostException.class)
                .hasMessageContaining("disk");
    }

    @Test
    void itIsGivenUpWhenItWouldTakeTooMuchMemory() throws IOException {
        Snapshot snapshot = test.store.snapshot(ENTRIES, 10);
        removeAllBut(0);

        assertThatThrownBy(snapshot::next)
                .isInstanceOf(SnapshotLostException.class)
                .hasMessageContaining("over 10");
        try (Snapshot another = test.store.snapshot(ENTRIES, 10)) {
            assertThat(another.next()).isNull();
        }
    }

    private void removeAllBut(long survivor) throws IOException {
        Changes removals = new Changes();
        LongStream.rangeClosed(1, ENTRIES).filter(key -> key != survivor).forEach(removals::remove);
        test.store.sync(test.store.append(removals));
        test.scheduler.runUntilIdle();
    }

    private static void assertNext(Snapshot snapshot, long key) throws IOException {
        Change entry = requireNonNull(snapshot.next());
        assertThat(entry.key()).isEqualTo(key);
        assertThat(entry.body()).isEqualTo(TestStore.bodyOf(key, LENGTH));
    }
}
