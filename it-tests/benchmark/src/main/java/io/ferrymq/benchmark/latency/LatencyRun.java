package io.ferrymq.benchmark.latency;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.cases.Case;
import io.ferrymq.benchmark.cases.CaseClients;
import io.ferrymq.benchmark.cases.Driver;
import io.ferrymq.benchmark.measure.Timing;
import java.util.concurrent.Callable;

/** The JVM of one variant's clients: warms up flat out, and then runs each load at the rate that it was given. */
public final class LatencyRun {
    /** A 99.9th percentile needs longer than a rate does: this many times the measuring time. */
    static final int MEASURING_TIMES = 3;

    /** Waiting takes other paths through the code than running flat out, and they too must be compiled. */
    private static final int REHEARSAL_DIVISOR = 4;

    private static final int UNTIMED_DIVISOR = 10;

    private final CaseClients clients;

    private LatencyRun(CaseClients clients) {
        this.clients = clients;
    }

    public static void main(String[] arguments) {
        CaseClients.inChild(arguments, clients -> {
            for (Case load : clients.warmUp(LatencySuite.CASES).keySet()) {
                new LatencyRun(clients).measure(load);
            }
        });
    }

    private void measure(Case load) throws Exception {
        double perSecond = Double.parseDouble(clients.options.required(LatencySuite.rateOf(load)));
        int least = load.equals(LatencySuite.RECLAIMING) ? LatencySuite.MIN_RECLAIMING_MESSAGES : 0;
        int timed = Math.max(
                least, (int) (perSecond * clients.options.measuringTime().toSeconds() * MEASURING_TIMES));
        int untimed = timed / UNTIMED_DIVISOR;
        Driver driver = new Driver(clients.provider, load);
        driver.trial(timed / REHEARSAL_DIVISOR, new Schedule(perSecond, 0));

        Schedule schedule = new Schedule(perSecond, untimed);
        Callable<Timing> trial = () -> driver.trial(untimed + timed, schedule);
        Timing timing = load.equals(LatencySuite.RECLAIMING) ? new Survivors(clients).outlive(trial) : trial.call();
        ChildJvm.report(LatencySuite.rateOf(load), timing.perSecond());
        for (Percentile percentile : Percentile.values()) {
            ChildJvm.report(percentile.rowOf(load), schedule.microsAt(percentile.percent));
        }
    }
}
