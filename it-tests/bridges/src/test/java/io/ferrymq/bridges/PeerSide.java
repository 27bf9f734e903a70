package io.ferrymq.bridges;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ferrymq.faults.Programs;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Another provider's broker. */
final class PeerSide implements Side {
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final Pattern READY = Pattern.compile(Peer.READY + "(\\d+)\\.");

    private final Peer peer;
    private final Path directory;
    private @Nullable Process process;
    private int starts;
    private int port;

    PeerSide(Peer peer, Path directory) throws IOException {
        this.peer = peer;
        this.directory = Files.createDirectories(directory);
    }

    @Override
    public void start() throws IOException {
        List<String> command = Programs.java();
        command.addAll(List.of("-Xmx1g", "-cp", CLASS_PATH, Peer.class.getName()));
        command.addAll(List.of(peer.name(), directory.toString(), Integer.toString(port)));
        Process started = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log().toFile()))
                .start();
        process = started;
        starts++;
        await().atMost(Traffic.PATIENCE).until(() -> ports().size() == starts || !started.isAlive());
        assertThat(ports()).as(output()).hasSize(starts);
        port = Integer.parseInt(ports().get(0));
    }

    @Override
    public void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public Connection connect() throws JMSException {
        return peer.factory(Peer.urlOf(port)).createConnection();
    }

    @Override
    public List<String> bridgeLines(int way) {
        String jars = Stream.of(CLASS_PATH.split(File.pathSeparator))
                .filter(entry ->
                        entry.endsWith(".jar") && !new File(entry).getName().startsWith("ferry"))
                .collect(Collectors.joining(", "));
        return Stream.concat(
                        Stream.of("classPath = " + jars, "connectionFactory = ConnectionFactory"),
                        peer.jndi(Peer.urlOf(way)).stream().map(line -> "jndi." + line))
                .toList();
    }

    @Override
    public String output() throws IOException {
        return new String(Files.readAllBytes(log()), UTF_8);
    }

    private List<String> ports() throws IOException {
        return READY.matcher(output()).results().map(found -> found.group(1)).toList();
    }

    private Path log() {
        return directory.resolve("output.log");
    }
}
