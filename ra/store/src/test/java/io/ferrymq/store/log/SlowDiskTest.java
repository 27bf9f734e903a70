package io.ferrymq.store.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SlowDiskTest {
    private static final int CALLERS = 4;
    private static final int WRITES = 40;

    /** Each caller stops at another time, so the last ones also wait for some who never come. */
    @Test
    void callersWhoComeStraightBackShareEachSyncInsteadOfTakingTurns(@TempDir Path root) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (TestStore test = new TestStore(root)) {
            test.write(0, 10);
            test.disk.beforeWrite = () -> LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
            test.disk.syncs.set(0);
            AtomicLong keys = new AtomicLong();
            List<Callable<Void>> callers = IntStream.range(0, CALLERS)
                    .<Callable<Void>>mapToObj(caller -> () -> {
                        for (int i = caller; i < WRITES; i++) {
                            test.write(keys.incrementAndGet(), 10);
                        }
                        return null;
                    })
                    .toList();

            for (Future<Void> caller : threads.invokeAll(callers, 30, TimeUnit.SECONDS)) {
                caller.get();
            }

            assertThat(test.disk.syncs.get()).isBetween(WRITES, WRITES * 3 / 2);
        } finally {
            threads.shutdown();
        }
    }
}
