package io.ferrymq.bridges;

import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.jms.channel.Links;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.message.Address;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** {@code ferry.jar serve}, with these lines in its file. */
final class FerrySide implements Side {
    interface Question<T> {
        T to(Administration administration) throws BrokerException;
    }

    private final BrokerProcess process;

    FerrySide(Path directory, List<String> lines) throws IOException {
        Path file = Files.write(Files.createDirectories(directory).resolve("ferry.properties"), lines);
        process = new BrokerProcess(directory.resolve("data"), "--config", file.toString());
    }

    /** A line is the bridge's, unless it is a policy or the limit of size. */
    static FerrySide bridgedTo(Side far, int port, Path directory, String... lines) throws IOException {
        return new FerrySide(
                directory,
                Stream.concat(far.bridgeLines(port).stream(), Stream.of(lines))
                        .map(line -> line.matches("queue\\..*|maxMessageSize.*") ? line : "bridge.far." + line)
                        .toList());
    }

    @Override
    public void start() throws IOException {
        process.start();
    }

    @Override
    public void kill() {
        process.kill();
    }

    /** Returns the exit code. */
    int terminate() {
        return process.terminate();
    }

    @Override
    public int port() {
        return process.port();
    }

    @Override
    public Connection connect() throws JMSException {
        return new FerryConnectionFactory(process.url()).createConnection();
    }

    @Override
    public List<String> bridgeLines(int port) {
        return List.of("url = ferry://127.0.0.1:" + port);
    }

    @Override
    public String output() {
        return process.output();
    }

    <T> T ask(Question<T> question) throws BrokerException {
        try (Link link = Links.open(BrokerUrl.parse(process.url()), Credentials.NONE, new CompletableFuture<>())) {
            return question.to(Administration.of(link));
        }
    }

    long depthOf(String queue) throws BrokerException {
        return ask(administration -> {
            administration.create(Address.queue(queue));
            return administration.backlog(BacklogId.queue(queue)).depth();
        });
    }
}
