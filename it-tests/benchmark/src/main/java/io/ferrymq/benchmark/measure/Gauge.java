package io.ferrymq.benchmark.measure;

import java.time.Duration;
import java.util.List;

/**
 * Measures one load, sizing each trial from the rate of the last, so that slow and fast providers are timed for about
 * as long. Owned by the thread that runs the benchmark.
 */
public final class Gauge {
    private static final int USUAL_MIN_MESSAGES = 200;

    /** Few enough for every broker to hold in memory; a faster load gets more trials instead of a deeper backlog. */
    private static final int MAX_MESSAGES = 300_000;

    /** A load speeds up as the JVM warms, and a trial that falls short costs a second one. */
    private static final double HEADROOM = 1.25;

    private static final int WARM_UP_ROUNDS = 2;
    private static final Duration BARE_WARM_UP = Duration.ofSeconds(1);

    private final String name;
    private final Load load;
    private final int minMessages;
    private double lastPerSecond;

    public Gauge(String name, Load load) {
        this(name, load, USUAL_MIN_MESSAGES);
    }

    /** The first trial has {@code minMessages}, which must be enough to show the rate roughly. */
    public Gauge(String name, Load load, int minMessages) {
        this.minMessages = minMessages;
        this.name = name;
        this.load = load;
    }

    /** The rate of a load with no provider in it, which has little code to compile. */
    public static double bareRate(String name, Load load, Duration wanted) throws Exception {
        Gauge gauge = new Gauge(name, load);
        warmUp(List.of(gauge), BARE_WARM_UP);
        return gauge.measure(wanted).perSecond();
    }

    /** Takes the loads in turn until they have been at work for that long in all, not counting their preparation. */
    public static void warmUp(List<Gauge> gauges, Duration total) throws Exception {
        Duration turn = total.dividedBy((long) WARM_UP_ROUNDS * gauges.size());
        double workedMillis = 0;
        for (int trial = 0; trial < gauges.size() || workedMillis < total.toMillis(); trial++) {
            Timing timing = gauges.get(trial % gauges.size()).trialLasting(turn);
            workedMillis += timing.elapsed().toMillis() / Stopwatch.TIMED_SHARE;
        }
    }

    public String name() {
        return name;
    }

    /** Runs trials until their timed parts add up to that long, and returns their sum. */
    public Timing measure(Duration wanted) throws Exception {
        Timing sum = Timing.NONE;
        while (sum.elapsed().compareTo(wanted) < 0) {
            // A short last trial would be mostly start-up.
            long timedMillis = Math.max(wanted.minus(sum.elapsed()).toMillis(), wanted.toMillis() / 2);
            sum = sum.plus(trialLasting(Duration.ofMillis((long) (timedMillis * HEADROOM / Stopwatch.TIMED_SHARE))));
        }
        return sum;
    }

    private Timing trialLasting(Duration length) throws Exception {
        double messages = lastPerSecond * length.toMillis() / 1000;
        long startNanos = System.nanoTime();
        Timing timing = load.trial((int) Math.max(minMessages, Math.min(messages, MAX_MESSAGES)));
        lastPerSecond = timing.perSecond();
        System.out.printf(
                "%s: a trial timed %d messages in %d ms, %.0f a second, and took %d ms in all%n",
                name,
                timing.messages(),
                timing.elapsed().toMillis(),
                lastPerSecond,
                (System.nanoTime() - startNanos) / 1_000_000);
        return timing;
    }
}
