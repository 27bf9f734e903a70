package io.ferrymq.benchmark.latency;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.cases.Case;
import io.ferrymq.benchmark.cases.CaseClients;
import io.ferrymq.benchmark.cases.Driver;
import io.ferrymq.benchmark.measure.Payloads;
import io.ferrymq.benchmark.measure.Timing;
import io.ferrymq.benchmark.wire.Rig;
import io.ferrymq.benchmark.wire.Variant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** Old messages that wait through a trial, so that a broker must move them, or else keep all the space behind them. */
record Survivors(CaseClients clients) {
    private static final int MESSAGES = 1_000;

    /** Runs the trial, and checks the survivors afterwards. Of Ferry, it demands that they were moved meanwhile. */
    Timing outlive(Callable<Timing> trial) throws Exception {
        Driver driver = new Driver(clients.provider, Case.transacted("survivors"));
        Payloads survivors = driver.fill(MESSAGES);
        Timing timing = clients.variant == Variant.FERRY ? countingFreedSegments(trial) : trial.call();
        driver.drain(survivors);
        return timing;
    }

    /** Segments go oldest first, so once the one that was newest has gone, every survivor has been copied forward. */
    private Timing countingFreedSegments(Callable<Timing> trial) throws Exception {
        int newestBefore = segmentNumbers().getMax();
        Timing timing = trial.call();
        int freed = segmentNumbers().getMin() - newestBefore;
        if (freed <= 0) {
            throw new IllegalStateException("The survivors' segment was not reclaimed during the timing");
        }
        ChildJvm.report(LatencySuite.SEGMENTS_FREED, freed);
        return timing;
    }

    private IntSummaryStatistics segmentNumbers() throws IOException {
        try (Stream<Path> files = Files.list(Rig.brokerData(clients.options))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".log"))
                    .mapToInt(name -> Integer.parseInt(FilenameUtils.getBaseName(name)))
                    .summaryStatistics();
        }
    }
}
