package io.ferrymq.store.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.store.Changes;
import io.ferrymq.store.Room;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FullDiskTest {
    private static final long CAPACITY = 100L * TestStore.SEGMENT_BYTES;

    @TempDir
    Path root;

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
}
