package io.ferrymq.store.log;

import static io.ferrymq.store.log.TestStore.SEGMENT_BYTES;
import static io.ferrymq.store.log.TestStore.bodyOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ferrymq.store.Changes;
import io.ferrymq.store.disk.DirectoryLockedException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogStoreTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void holdsWhatWasPutAndNotRemovedThroughUpkeepAndRestarts(long seed) throws IOException {
        Random random = new Random(seed);
        NavigableMap<Long, Integer> model = new TreeMap<>();
        long lastKey = 0;
        Path directory = root.resolve("0");
        for (int life = 1; life <= 6; life++) {
            try (TestStore test = new TestStore(directory)) {
                assertThat(test.loadedKeys).isEqualTo(model.keySet());
                long ticket = 0;
                for (int step = 0; step < 400; step++) {
                    Changes changes = new Changes();
                    Long victim = model.ceilingKey(random.nextLong(lastKey + 1));
                    if (victim != null && random.nextInt(10) < 8) {
                        assertThat(test.store.readBody(victim)).isEqualTo(bodyOf(victim, model.remove(victim)));
                        changes.remove(victim);
                    }
                    int length = random.nextInt(200) == 0 ? 2 * SEGMENT_BYTES : random.nextInt(3000);
                    model.put(++lastKey, length);
                    ticket = test.store.append(changes.add(TestStore.put(lastKey, bodyOf(lastKey, length))));
                    if (random.nextInt(8) == 0) {
                        test.scheduler.runOne();
                    }
                }
                test.store.sync(ticket);
                assertThat(test.failures).isEmpty();
                directory = random.nextBoolean() ? test.snapshot(root.resolve("" + life)) : directory;
            }
        }
    }

    @Test
    void aBodyLargerThanTheWriteBufferSurvives() throws IOException {
        try (TestStore test = new TestStore(root)) {
            test.write(1, 9_500_000);
            test.write(2, 0);
        }
        try (TestStore test = new TestStore(root)) {
            assertThat(test.store.readBody(1)).isEqualTo(bodyOf(1, 9_500_000));
            assertThat(test.store.readBody(2)).isEmpty();
            assertThat(test.store.readBody(3)).isNull();
        }
    }

    @Test
    void aStartReadsInProportionToWhatIsLiveAndNotToHistoryOrBodies() throws IOException {
        try (TestStore test = new TestStore(root.resolve("running"))) {
            for (long key = 1; key <= 20_000; key++) {
                test.append(key, 1000);
                if (key > 3000) {
                    test.store.append(new Changes().remove(key));
                }
                if (key % 500 == 0) {
                    test.scheduler.runUntilIdle();
                }
            }
            test.snapshot(root.resolve("killed"));
        }

        try (TestStore test = new TestStore(root.resolve("killed"))) {
            assertThat(test.loadedKeys).hasSize(3000);
            assertThat(test.disk.bytesRead).as("of 3 MB live and 20 MB written").hasValueLessThan(1_000_000);
        }
    }

    @Test
    void drainingGivesTheDiskBackThoughAFewOldEntriesStay() throws IOException {
        try (TestStore test = new TestStore(root)) {
            for (long key = 1; key <= 3000; key++) {
                test.store.syncIfBehind();
                test.append(key, 1000);
            }
            test.scheduler.runUntilIdle();
            assertThat(test.disk.usedBytes()).isGreaterThan(3_000_000);

            for (long key = 1; key <= 3000; key++) {
                if (key % 100 != 1) {
                    test.store.append(new Changes().remove(key));
                }
            }
            test.scheduler.runUntilIdle();

            assertThat(test.disk.usedBytes()).isLessThan(5L * SEGMENT_BYTES);
            assertThat(test.store.readBody(1)).isEqualTo(bodyOf(1, 1000));
        }
        try (TestStore test = new TestStore(root)) {
            assertThat(test.loadedKeys).hasSize(30);
        }
    }

    @Test
    void trafficBehindABacklogThatNobodyDrainsTakesBoundedDisk() throws IOException {
        try (TestStore test = new TestStore(root)) {
            for (long key = 1; key <= 10_000; key++) {
                test.append(key, 1000);
                if (key > 500) {
                    test.store.append(new Changes().remove(key));
                }
                if (key % 100 == 0) {
                    test.scheduler.runUntilIdle();
                    assertThat(test.disk.usedBytes()).isLessThan(2 * 550_000 + 6L * SEGMENT_BYTES);
                }
            }
            assertThat(test.store.readBody(250)).isEqualTo(bodyOf(250, 1000));
        }
    }

    @Test
    void oneSyncServesAllWhoArrivedDuringThePreviousOne() throws Exception {
        ExecutorService callers = Executors.newCachedThreadPool();
        try (TestStore test = new TestStore(root)) {
            test.write(0, 10);
            CompletableFuture<Void> writing = new CompletableFuture<>();
            CompletableFuture<Void> release = new CompletableFuture<>();
            test.disk.beforeWrite = () -> {
                writing.complete(null);
                release.join();
            };
            int before = test.disk.syncs.get();
            List<Future<?>> calls = new ArrayList<>();
            for (long key = 1; key <= 9; key++) {
                long ticket = test.append(key, 10);
                calls.add(callers.submit(() -> {
                    test.store.sync(ticket);
                    return null;
                }));
                writing.join();
            }
            assertThat(calls).noneMatch(Future::isDone);
            release.complete(null);

            for (Future<?> call : calls) {
                call.get();
            }
            assertThat(test.disk.syncs.get() - before).isEqualTo(2);
        } finally {
            callers.shutdown();
        }
    }

    @Test
    void interruptsHarmNobody() throws Exception {
        try (TestStore test = new TestStore(root)) {
            CompletableFuture<Void> done = new CompletableFuture<>();
            Thread victim = new Thread(() -> {
                try {
                    for (long key = 1; key <= 300; key++) {
                        test.write(key, 100);
                        assertThat(test.store.readBody(key)).isEqualTo(bodyOf(key, 100));
                    }
                    done.complete(null);
                } catch (IOException | AssertionError e) {
                    done.completeExceptionally(e);
                }
            });
            victim.start();
            await().pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(1))
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> {
                        victim.interrupt();
                        return done.isDone();
                    });
            done.get();

            Thread.currentThread().interrupt();
            test.write(301, 100);
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void aFailedWriteConfirmsNothingAndStopsTheStoreForGood() throws IOException {
        try (TestStore test = new TestStore(root)) {
            test.write(1, 10);
            test.disk.beforeWrite = () -> {
                throw new IOException("Input/output error");
            };
            long ticket = test.append(2, 10);
            assertThatThrownBy(() -> test.store.sync(ticket)).hasMessage("Input/output error");

            test.disk.beforeWrite = () -> {};
            assertThatThrownBy(() -> test.store.sync(ticket)).hasMessage("Input/output error");
            assertThatThrownBy(() -> test.append(3, 10)).hasMessage("Input/output error");
            test.scheduler.runUntilIdle();
            assertThat(test.failures).hasSize(1);
        }
        try (TestStore test = new TestStore(root)) {
            assertThat(test.loadedKeys).containsExactly(1L);
        }
    }

    @Test
    void aSecondStoreOnTheDirectoryIsRefusedUntilTheFirstCloses() throws IOException {
        UUID id;
        try (TestStore first = new TestStore(root)) {
            id = first.store.id();
            assertThatThrownBy(() -> new TestStore(root))
                    .isInstanceOf(DirectoryLockedException.class)
                    .hasMessageContaining("process " + ProcessHandle.current().pid());
        }
        try (TestStore second = new TestStore(root)) {
            assertThat(second.store.id()).isEqualTo(id);
        }
    }
}
