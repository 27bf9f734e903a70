package io.ferrymq.benchmark.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.Scraper;
import io.ferrymq.benchmark.peers.KeyPair;
import io.ferrymq.benchmark.peers.Libaio;
import io.ferrymq.benchmark.peers.Link;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * A variant's broker in a JVM of its own, on a free loopback port, in an emptied directory that also holds its log.
 * Owned by the thread that made it.
 */
public final class BrokerProcess implements Closeable {
    private static final Pattern READY = Pattern.compile("is ready on \\w+://127\\.0\\.0\\.1:(\\d+)\\s");
    private static final int PATIENCE_SECONDS = 120;
    private static final int POLL_MILLIS = 4;

    private final Variant variant;
    private final Path data;
    private final Path log;
    private final ProcessBuilder command;
    private final Optional<Scraper> scraper;
    private Process process;

    public BrokerProcess(Variant variant, Options options, List<String> heapFlags, Path directory) throws IOException {
        this(variant, options, heapFlags, directory, Optional.empty());
    }

    /** The arguments are more options for Ferry's {@code serve}, or a peer's own main class with its arguments. */
    public BrokerProcess(
            Variant variant, Options options, List<String> heapFlags, Path directory, List<String> arguments)
            throws IOException {
        this(variant, options, heapFlags, directory, Optional.empty(), arguments);
    }

    /** With a key, it takes only TLS. */
    BrokerProcess(Variant variant, Options options, List<String> heapFlags, Path directory, Optional<KeyPair> key)
            throws IOException {
        this(variant, options, heapFlags, directory, key, List.of());
    }

    private BrokerProcess(
            Variant variant,
            Options options,
            List<String> heapFlags,
            Path directory,
            Optional<KeyPair> key,
            List<String> arguments)
            throws IOException {
        this.variant = variant;
        scraper = variant == Variant.FERRY_SCRAPED ? Optional.of(new Scraper()) : Optional.empty();
        data = directory.resolve("data");
        log = directory.resolve("output.log");
        FileUtils.deleteDirectory(directory.toFile());
        Files.createDirectories(data);
        command = options.launcher(command(options, heapFlags, key, arguments), directory)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        process = start();
        scraper.ifPresent(Scraper::start);
    }

    public int awaitPort() throws IOException, InterruptedException {
        return Integer.parseInt(awaitOutput(READY).group(1));
    }

    Matcher awaitOutput(Pattern wanted) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plusSeconds(PATIENCE_SECONDS);
        while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)
                && Instant.now().isBefore(deadline)) {
            Matcher output = wanted.matcher(Files.readString(log, ISO_8859_1));
            if (output.find()) {
                return output;
            }
        }
        throw new IOException("%s failed: its broker did not start; see %s".formatted(variant.label(), log));
    }

    /** Is {@code kill -9}. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** Starts it again on the same data, after a {@link #kill}. */
    public void restart() throws IOException {
        process = start();
    }

    /** Works on Linux only. */
    public long residentBytes() throws IOException {
        String status = Files.readString(Path.of("/proc", Long.toString(process.pid()), "status"));
        return 1024 * Long.parseLong(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1"));
    }

    Path dataDirectory() {
        return data;
    }

    /** Passes over files that vanish meanwhile. */
    public long diskBytes() {
        return FileUtils.listFiles(data.toFile(), null, true).stream()
                .mapToLong(File::length)
                .sum();
    }

    /** Asks first, so that a profiler can write its recording. */
    @Override
    public void close() throws IOException {
        try {
            if (scraper.isPresent()) {
                scraper.get().close();
            }
        } finally {
            process.destroy();
            CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .execute(process::destroyForcibly);
            process.onExit().join();
            FileUtils.deleteDirectory(data.toFile());
        }
    }

    private Process start() throws IOException {
        Process started = command.start();
        Runtime.getRuntime().addShutdownHook(new Thread(started::destroyForcibly));
        return started;
    }

    private List<String> command(Options options, List<String> heapFlags, Optional<KeyPair> key, List<String> arguments)
            throws IOException {
        List<String> words = new ArrayList<>(List.of(ChildJvm.JAVA));
        words.addAll(heapFlags);
        words.addAll(options.flags("brokerJvmFlags"));
        if (variant == Variant.FERRY || variant == Variant.FERRY_SCRAPED) {
            words.addAll(List.of("-jar", options.path("ferryJar").toString()));
            words.addAll(List.of("serve", "--data", data.toString()));
            if (!arguments.contains("--listen")) {
                words.addAll(List.of("--listen", "127.0.0.1:0"));
            }
            scraper.ifPresent(metrics -> words.addAll(List.of("--http", metrics.address())));
            key.ifPresent(pair -> words.addAll(
                    List.of("--keyStore", pair.store().toString(), "--keyStorePassword", KeyPair.PASSWORD)));
        } else {
            words.addAll(List.of("-Djava.io.tmpdir=" + data, Libaio.unpackInto(data)));
            key.ifPresent(pair -> words.addAll(pair.brokerFlags()));
            words.addAll(List.of("-cp", peersClassPath()));
            if (arguments.isEmpty()) {
                Link link = key.isPresent() ? Link.TLS : Link.TCP;
                words.addAll(List.of(PeerRun.class.getName(), variant.label(), link.name()));
            }
        }
        words.addAll(arguments);
        return words;
    }

    /** Opening Payara's huge jar would slow a peer's start. */
    private static String peersClassPath() {
        return Stream.of(ChildJvm.CLASS_PATH.split(File.pathSeparator, -1))
                .filter(entry -> !entry.contains("payara-embedded"))
                .collect(Collectors.joining(File.pathSeparator));
    }
}
