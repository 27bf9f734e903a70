package io.ferrymq.benchmark.measure;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Times the middle of a known number of messages: the first fifth warms up, and the last tenth is left out because
 * some sessions have run dry by then. Any thread may tick.
 */
public final class Stopwatch {
    private static final double START_SHARE = 0.2;
    private static final double STOP_SHARE = 0.9;
    static final double TIMED_SHARE = STOP_SHARE - START_SHARE;
    private static final Duration STALL = Duration.ofSeconds(30);

    private final int count;
    private final int startTick;
    private final int stopTick;
    private final AtomicInteger ticks = new AtomicInteger();
    private final CountDownLatch startStopAndEnd = new CountDownLatch(3);
    private volatile long startNanos;
    private volatile long stopNanos;

    public Stopwatch(int count) {
        this.count = count;
        startTick = (int) (count * START_SHARE);
        stopTick = (int) (count * STOP_SHARE);
    }

    public void tick() {
        int tick = ticks.incrementAndGet();
        if (tick == startTick) {
            startNanos = System.nanoTime();
            startStopAndEnd.countDown();
        } else if (tick == stopTick) {
            stopNanos = System.nanoTime();
            startStopAndEnd.countDown();
        } else if (tick == count) {
            startStopAndEnd.countDown();
        }
    }

    /** Waits for the last message, and throws {@link IllegalStateException} if they stop coming before it. */
    public Timing await() throws InterruptedException {
        int before = 0;
        while (!startStopAndEnd.await(STALL.toSeconds(), TimeUnit.SECONDS)) {
            int now = ticks.get();
            if (now == before) {
                throw new IllegalStateException(
                        "Only %d of %d messages came, and then none for %d s".formatted(now, count, STALL.toSeconds()));
            }
            before = now;
        }
        return new Timing(stopTick - startTick, Duration.ofNanos(stopNanos - startNanos));
    }
}
