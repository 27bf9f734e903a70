package io.ferrymq.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.broker.embedded.ConfigFile;
import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.cli.terminal.Output;
import io.ferrymq.cli.terminal.Person;
import io.ferrymq.cli.terminal.Terminal;
import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.jms.channel.Channel;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.server.Listener;
import jakarta.jms.JMSContext;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A broker on a loopback port, and a way to type commands at it in this JVM. */
final class Shell implements AutoCloseable {
    final Path data;
    final Map<String, String> environment = new HashMap<>();
    final List<String> questions = new ArrayList<>();
    private final List<JMSContext> contexts = new ArrayList<>();
    private EmbeddedBroker broker;

    Shell(Path home) {
        data = home.resolve("data");
    }

    /** The settings are names and values in turn. */
    Shell start(String... settings) throws BrokerException {
        Map<String, String> values = new HashMap<>(Map.of("listen", "127.0.0.1:0"));
        for (int i = 0; i < settings.length; i += 2) {
            values.put(settings[i], settings[i + 1]);
        }
        return start(new Settings(values));
    }

    /** Starts the broker afresh with a file of these lines, and returns the file. */
    Path restartWith(String... lines) throws BrokerException, IOException {
        stop();
        Path file = Files.write(data.resolveSibling("ferry.properties"), List.of(lines));
        start(new ConfigFile(file).settings(ConfigFile.standaloneSettings()).with(BrokerUrl.LISTEN, "127.0.0.1:0"));
        return file;
    }

    private Shell start(Settings settings) throws BrokerException {
        broker = EmbeddedBroker.start(data, settings);
        environment.put(
                "FERRY_URL", broker.extension(Listener.class).orElseThrow().url());
        return this;
    }

    void stop() {
        contexts.forEach(JMSContext::close);
        contexts.clear();
        if (broker != null) {
            broker.close();
            broker = null;
        }
    }

    String url() {
        return environment.get("FERRY_URL");
    }

    FerryConnectionFactory factory() {
        return new FerryConnectionFactory(url());
    }

    /** Returns an application's connection, which closes with the broker. */
    JMSContext application() {
        JMSContext context = factory().createContext();
        contexts.add(context);
        return context;
    }

    void fill(String queue, String... texts) {
        piping(String.join("\n", texts), "send", queue, "--lines").assertSaid("Sent");
    }

    /** Takes all that the queue has. */
    List<String> drain(String queue) {
        return run("receive", queue, "--wait", "0").out().lines().toList();
    }

    BacklogInfo show(String queue) {
        return run("show", queue, "--json").json(BacklogInfo.class);
    }

    /** Fails the queue's first messages in these ways, as a bean with one attempt would. */
    void deadLetter(String queue, String... failures) throws BrokerException {
        Channel channel = Channel.open(BrokerUrl.parse(url()), Credentials.NONE);
        try {
            Feed feed = channel.link().openFeed(oneAttemptAt(queue), () -> {});
            for (String failure : failures) {
                Receipt receipt = feed.fetch().receipt();
                receipt.noteFailure(failure);
                channel.link().rollback(UnitOfWork.receiving(List.of(receipt))).await();
            }
        } finally {
            channel.close();
        }
    }

    static FeedRequest oneAttemptAt(String queue) {
        return new FeedRequest(
                Address.queue(queue),
                "",
                SubscriptionTerms.PLAIN,
                new RetryPolicy(1, 0, 0),
                Ordering.SEQUENTIAL,
                false);
    }

    /** Returns a terminal with no input, whose output goes nowhere. */
    Terminal terminal() {
        OutputStream nowhere = OutputStream.nullOutputStream();
        return new Terminal(
                InputStream.nullInputStream(),
                new Output(nowhere, UTF_8),
                new PrintWriter(nowhere, false, UTF_8),
                environment,
                null,
                false);
    }

    Result run(String... arguments) {
        return piping("", arguments);
    }

    Result piping(String input, String... arguments) {
        return piping(input.getBytes(UTF_8), arguments);
    }

    Result piping(byte[] input, String... arguments) {
        return run(new ByteArrayInputStream(input), new ByteArrayOutputStream(), null, arguments);
    }

    /** Runs a command on a terminal, whose user gives this answer to whatever is asked. */
    Result answering(String answer, String... arguments) {
        Person person = new Person() {
            @Override
            public String ask(String question) {
                questions.add(question);
                return answer;
            }

            @Override
            public String askSecret(String question) {
                return ask("Secretly: " + question);
            }
        };
        return run(InputStream.nullInputStream(), new ByteArrayOutputStream(), person, arguments);
    }

    Result run(InputStream in, OutputStream out, Person person, String... arguments) {
        StringWriter err = new StringWriter();
        Terminal terminal =
                new Terminal(in, new Output(out, UTF_8), new PrintWriter(err), environment, person, person != null);
        int exitCode = Commands.run(terminal, arguments);
        byte[] printed = out instanceof ByteArrayOutputStream kept ? kept.toByteArray() : new byte[0];
        return new Result(exitCode, printed, err.toString());
    }

    @Override
    public void close() {
        stop();
    }
}
