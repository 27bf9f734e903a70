package io.ferrymq.behaviour.forwarding;

import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.DataDirectory;
import io.ferrymq.behaviour.network.Client;
import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.backup.Backups;
import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.broker.salvage.Salvage;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BranchInfo;
import io.ferrymq.protocol.admin.RouteInfo;
import io.ferrymq.protocol.admin.Window;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.server.Listener;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A listening broker in this JVM, which keeps its port over restarts and is closed after the test. Used by its thread. */
public final class Site {
    private final Rig rig;
    private final Path config;
    private final List<String> lines = new ArrayList<>();
    private Path directory;
    private @Nullable EmbeddedBroker running;
    private int port;

    public Site(Rig rig) {
        this.rig = rig;
        directory = rig.closeLater(new DataDirectory()).path();
        config = rig.closeLater(new DataDirectory()).path().resolve("ferry.properties");
        rig.closeLater(this::stop);
    }

    /** Adds lines to its file, and starts it or starts it again. */
    public Site start(String... more) throws IOException, BrokerException {
        stop();
        lines.addAll(List.of(more));
        Files.write(config, lines);
        Map<String, String> settings =
                new HashMap<>(Map.of("listen", "127.0.0.1:" + port, "config", config.toString()));
        lines.stream()
                .map(line -> line.split(" = ", 2))
                .filter(line -> !line[0].contains("."))
                .forEach(line -> settings.put(line[0], line[1]));
        running = EmbeddedBroker.start(directory, new Settings(settings));
        port = URI.create(running.extension(Listener.class).orElseThrow().url()).getPort();
        return this;
    }

    /** Takes out the lines that begin so, from the next start. */
    Site without(String prefix) {
        lines.removeIf(line -> line.startsWith(prefix));
        return this;
    }

    void stop() {
        if (running != null) {
            running.close();
            running = null;
        }
    }

    /** Stops it, and gives it an empty directory. */
    Site wiped() {
        stop();
        directory = rig.closeLater(new DataDirectory()).path();
        rig.closeLater(this::stop);
        return this;
    }

    Path backUp() throws IOException, BrokerException {
        Path file = config.resolveSibling(UUID.randomUUID() + ".backup");
        assertThat(Backups.take(operator(), file, (stage, bytes, total) -> {}).preparedBranches())
                .as("the branches that a restore tells the operator to commit")
                .isEmpty();
        return file;
    }

    Site restored(Path backup) throws IOException {
        Backups.restore(backup, wiped().directory, (stage, bytes, total) -> {});
        return this;
    }

    Site salvaged() throws IOException {
        Path old = directory;
        Path copy = wiped().directory;
        assertThat(Salvage.copy(old, copy, line -> {})).isTrue();
        return this;
    }

    public Path directory() {
        return directory;
    }

    public int port() {
        return port;
    }

    String url() {
        return "ferry://127.0.0.1:" + port;
    }

    public Client client(String... settings) {
        return rig.client(url(), settings);
    }

    Administration operator() {
        return requireNonNull(running).broker().administer(Permissions.OPEN, "the test");
    }

    List<BranchInfo> inDoubt() throws BrokerException {
        return operator().branches(Window.FIRST).rows();
    }

    /** Counts the messages of all its queues and subscriptions. */
    long depth() throws BrokerException {
        return operator().overview().depth();
    }

    void awaitDepth(long messages) {
        eventually(() -> assertThat(depth()).isEqualTo(messages));
    }

    void awaitRoutesUp() {
        eventually(() ->
                assertThat(operator().bridges()).isNotEmpty().allMatch(route -> route.state() == RouteInfo.State.UP));
    }

    void awaitError(String... parts) {
        eventually(() -> assertThat(operator().bridges().get(0).lastError()).contains(parts));
    }
}
