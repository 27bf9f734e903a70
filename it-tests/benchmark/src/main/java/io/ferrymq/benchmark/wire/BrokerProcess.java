package io.ferrymq.benchmark.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.peers.Libaio;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/** A variant's broker in a JVM of its own, on a free loopback port, in an emptied directory that also holds its log. */
final class BrokerProcess implements Closeable {
    private static final Pattern READY = Pattern.compile("is ready on \\w+://127\\.0\\.0\\.1:(\\d+)\\s");
    private static final int PATIENCE_SECONDS = 60;
    private static final int POLL_MILLIS = 20;

    private final Variant variant;
    private final Path data;
    private final Path log;
    private final Process process;

    BrokerProcess(Variant variant, Options options, Path directory) throws IOException {
        this.variant = variant;
        data = directory.resolve("data");
        log = directory.resolve("output.log");
        FileUtils.deleteDirectory(directory.toFile());
        Files.createDirectories(data);
        process = new ProcessBuilder(command(options))
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    }

    private List<String> command(Options options) throws IOException {
        List<String> command = new ArrayList<>(ChildJvm.java());
        command.addAll(options.flags("brokerJvmFlags"));
        if (variant == Variant.FERRY) {
            command.addAll(List.of("-jar", options.path("ferryJar").toString()));
            command.addAll(List.of("serve", "--data", data.toString(), "--listen", "127.0.0.1:0"));
        } else {
            command.addAll(List.of("-Djava.io.tmpdir=" + data, Libaio.unpackInto(data)));
            command.addAll(List.of("-cp", ChildJvm.CLASS_PATH, PeerRun.class.getName(), variant.label()));
        }
        return command;
    }

    int awaitPort() throws IOException, InterruptedException {
        Instant deadline = Instant.now().plusSeconds(PATIENCE_SECONDS);
        while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)
                && Instant.now().isBefore(deadline)) {
            Matcher ready = READY.matcher(Files.readString(log, ISO_8859_1));
            if (ready.find()) {
                return Integer.parseInt(ready.group(1));
            }
        }
        throw new IOException("%s failed: its broker did not start; see %s".formatted(variant.label(), log));
    }

    /** Asks first, so that a profiler can write its recording. */
    @Override
    public void close() throws IOException {
        process.destroy();
        CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS).execute(process::destroyForcibly);
        process.onExit().join();
        FileUtils.deleteDirectory(data.toFile());
    }
}
