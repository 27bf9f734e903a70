package io.ferrymq.store.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.store.Changes;
import io.ferrymq.store.Room;
import io.ferrymq.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FullDiskTest {
    private static final long CAPACITY = 100L * TestStore.SEGMENT_BYTES;
    private static final int LARGE = 3 * TestStore.SEGMENT_BYTES;

    @TempDir
    Path root;

    @Test
    void aLogWhoseSegmentsAreStillSmallKeepsRoomForFullOnes() throws IOException {
        try (TestStore test = new TestStore(root)) {
            test.write(1, 10);

            test.disk.capacity = test.disk.usedBytes() + TestStore.SEGMENT_BYTES;

            assertThat(test.store.roomFor(TestStore.SEGMENT_BYTES / 4)).isEqualTo(Room.NONE);
        }
    }

    @Test
    void aDiskThatOthersFilledHasNoRoomForNewDataButStillTakesRemovals() throws IOException {
        try (TestStore test = new TestStore(root)) {
            test.write(1, 10);
            test.disk.capacity = test.disk.usedBytes();
            assertThat(test.store.roomFor(10)).isEqualTo(Room.NONE);
            test.remove(1);

            test.disk.capacity = CAPACITY;
            assertThat(test.store.roomFor(10)).isEqualTo(Room.PLENTY);
        }
    }

    /** Newest first is the worst order: every removal lies behind all that is still live. */
    @ParameterizedTest
    @ValueSource(ints = {4000, 10 * TestStore.SEGMENT_BYTES})
    void aLogThatTookAllTheRoomItWasOfferedCanBeDrained(int firstLength) throws IOException {
        try (TestStore test = new TestStore(root)) {
            test.disk.capacity = CAPACITY;
            test.write(0, firstLength);
            long key = 0;
            while (test.store.roomFor(4000) != Room.NONE) {
                test.write(++key, 4000);
                test.scheduler.runUntilIdle();
            }
            assertThat(test.disk.usedBytes()).isGreaterThan(CAPACITY * 3 / 4);

            long newKey = key;
            while (test.store.roomFor(4000) != Room.PLENTY) {
                test.store.sync(
                        test.store.append(new Changes().remove(key--).add(TestStore.put(++newKey, new byte[10]))));
                test.scheduler.runUntilIdle();
            }

            assertThat(test.failures).isEmpty();
            assertThat(test.store.readBody(0)).isEqualTo(TestStore.bodyOf(0, firstLength));
        }
    }

    @Test
    void entriesCanBeReplacedForEverOnADiskThatTakesNoNewOnes() throws IOException {
        try (TestStore test = new TestStore(root)) {
            test.disk.capacity = CAPACITY / 4;
            long key = 0;
            while (test.store.roomFor(4000) == Room.PLENTY) {
                test.write(++key, 4000);
                test.scheduler.runUntilIdle();
            }

            for (int round = 0; round < 300; round++) {
                assertThat(test.store.roomFor(4000)).isNotEqualTo(Room.NONE);
                test.store.sync(test.store.append(new Changes().remove(key).add(TestStore.put(++key, new byte[4000]))));
                test.scheduler.runUntilIdle();
            }
            assertThat(test.failures).isEmpty();
        }
    }

    @Test
    void whatIsAppendedButNotYetWrittenCountsAgainstTheRoom() throws IOException {
        try (TestStore test = new TestStore(root, disk -> disk.capacity = CAPACITY / 4)) {
            long ticket = 0;
            for (long key = 1; key <= 20 && test.store.roomFor(LARGE) == Room.PLENTY; key++) {
                ticket = test.append(key, LARGE);
            }
            test.store.sync(ticket);

            assertThat(test.store.readBody(1)).hasSize(LARGE);
        }
    }

    @Test
    void anEntryThatCouldNeverBeCopiedForwardIsRefused() throws IOException {
        try (TestStore test = new TestStore(root, disk -> disk.capacity = CAPACITY)) {
            assertThat(test.store.roomFor(CAPACITY * 6 / 10)).isEqualTo(Room.NONE);
            assertThat(test.store.roomFor(CAPACITY * 4 / 10)).isEqualTo(Room.PLENTY);
        }
    }

    @Test
    void sparesCountAsRoomSoThatAnEmptyStoreOnASmallDiskTakesEntries() throws IOException {
        try (TestStore test = new TestStore(root)) {
            churn(test);
            test.disk.capacity = test.disk.usedBytes() + 5L * TestStore.SEGMENT_BYTES;

            assertThat(test.store.roomFor(4000)).isEqualTo(Room.PLENTY);
        }
    }

    @Test
    void aNewStoreOnASmallDiskDoesNotOutgrowItsOwnReserve() throws IOException {
        WatchedDisk disk = new WatchedDisk(root);
        disk.capacity = 16 << 20;
        ManualScheduler scheduler = new ManualScheduler();
        try (Store store = LogStore.open(disk, scheduler, LogStore.DEFAULT_SEGMENT_BYTES)) {
            store.start(failure -> {});
            for (long key = 1; key <= 50; key++) {
                assertThat(store.roomFor(LARGE)).isEqualTo(Room.PLENTY);
                store.sync(store.append(new Changes().remove(key - 1).add(TestStore.put(key, new byte[LARGE]))));
                scheduler.runUntilIdle();
            }
        }
    }

    @Test
    void theReclaimerWaitsForRoomInsteadOfStoppingTheStore() throws IOException {
        try (TestStore test = new TestStore(root)) {
            test.write(1, LARGE);
            for (long key = 2; key < 100; key++) {
                test.write(key, 20_000);
                test.remove(key);
            }
            test.disk.capacity = test.disk.usedBytes();
            test.scheduler.runUntilIdle();
            assertThat(test.failures).isEmpty();

            test.disk.capacity = CAPACITY;
            test.remove(2);
            test.scheduler.runUntilIdle();
            assertThat(test.disk.list()).doesNotContain("0000000000.log");
            assertThat(test.store.readBody(1)).hasSize(LARGE);
        }
    }

    @Test
    void aSpareOutlastsAPowerCutAndARestartSoThatRemovalsGoOnWithNoFreeSpace() throws IOException {
        try (TestStore test = new TestStore(root)) {
            churn(test);
            assertThat(test.disk.unsyncedNames).noneMatch(name -> name.endsWith(".spare"));
        }
        try (TestStore test = new TestStore(root, disk -> disk.capacity = 0)) {
            Changes segmentOfRemovals = new Changes();
            for (long key = 0; key < TestStore.SEGMENT_BYTES / LogFormat.REMOVE_BYTES - 10; key++) {
                segmentOfRemovals.remove(key);
            }
            long ticket = test.store.append(segmentOfRemovals);
            test.store.sync(ticket);

            assertThat(test.store.durableTicket()).isGreaterThanOrEqualTo(ticket);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 2 * TestStore.SEGMENT_BYTES})
    void aTornWriteIsNotSavedAtTheCostOfAStartOrOfTheReserve(long capacity) throws IOException {
        Path killed;
        try (TestStore test = new TestStore(root.resolve("live"))) {
            test.write(1, 100);
            test.write(2, 100);
            killed = test.snapshot(root.resolve("killed"));
        }
        Files.write(killed.resolve("0000000000.log"), tear(killed.resolve("0000000000.log"), 200));

        try (TestStore test = new TestStore(killed, disk -> disk.capacity = capacity)) {
            assertThat(test.loadedKeys).containsExactly(1L);
            assertThat(test.disk.list()).noneMatch(name -> name.endsWith(".torn"));
        }
    }

    @Test
    void anIndexWaitsUntilItLeavesTheReserve() throws IOException {
        long used;
        try (TestStore test = new TestStore(root)) {
            for (long key = 1; key <= 100; key++) {
                test.write(key, 10_000);
            }
            used = test.disk.usedBytes();
        }

        try (TestStore test = new TestStore(root, disk -> disk.capacity = used + TestStore.SEGMENT_BYTES)) {
            assertThat(test.loadedKeys).hasSize(100);
            assertThat(test.disk.list()).noneMatch(name -> name.endsWith(".index"));
        }
        try (TestStore test = new TestStore(root)) {
            assertThat(test.disk.list()).anyMatch(name -> name.endsWith(".index"));
        }
    }

    private static byte[] tear(Path file, int offset) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        Arrays.fill(bytes, offset, bytes.length, (byte) 0);
        return bytes;
    }

    /** Leaves an empty store whose segments have their full size. */
    private static void churn(TestStore test) throws IOException {
        for (long key = 1; key <= 100; key++) {
            test.write(key, 10_000);
            test.remove(key);
        }
        test.scheduler.runUntilIdle();
    }
}
