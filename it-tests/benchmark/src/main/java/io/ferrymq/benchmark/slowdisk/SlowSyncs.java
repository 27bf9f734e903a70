package io.ferrymq.benchmark.slowdisk;

import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.Tools;
import io.ferrymq.benchmark.measure.Timing;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** A small C library that makes every sync last 2 ms, in the JVMs that the benchmark starts and in no other process. */
public final class SlowSyncs {
    /** Enough for {@link #prove}. */
    public static final int PROOF_MESSAGES = 300;

    private static final Duration SYNC = Duration.ofMillis(2);
    private static final String SOURCE = "slow-syncs.c";

    private SlowSyncs() {}

    /** Compiles the library, which takes Linux and {@code cc}, and returns options with which every child JVM loads it. */
    public static Options install(Options options) throws IOException, InterruptedException {
        Path source = options.path("directory").resolve(SOURCE);
        Path library = source.resolveSibling("slow-syncs.so");
        FileUtils.copyURLToFile(SlowSyncs.class.getResource(SOURCE), source.toFile());
        String delay = "-DSYNC_NANOS=" + SYNC.toNanos();
        Tools.run(List.of("cc", "-O2", "-shared", "-fPIC", delay, "-o", library.toString(), source.toString(), "-ldl"));
        return options.preloading(library);
    }

    /** Throws {@link IllegalStateException} if a lone caller that waits for each sync was too fast to have been slowed. */
    public static void prove(Timing loneCaller) {
        if (loneCaller.elapsed().compareTo(SYNC.multipliedBy(loneCaller.messages())) < 0) {
            throw new IllegalStateException(
                    "Its syncs were not slowed, or it does not wait for them: a lone caller reached %.0f a second"
                            .formatted(loneCaller.perSecond()));
        }
    }
}
