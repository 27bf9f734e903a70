package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Output;
import io.ferrymq.cli.terminal.Progress;
import io.ferrymq.jms.channel.Channel;
import io.ferrymq.protocol.admin.MessageInfo;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.server.json.Json;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Consumes messages, and acknowledges each only after it has been written. */
@Command(
        name = "receive",
        description = {
            "Takes messages, and writes their bodies to standard output.",
            "It goes on until --count, --wait or Ctrl-C ends it. A line feed follows each body, except with --count 1,"
                    + " which writes the body alone. A message is acknowledged only after it has been written."
        },
        footer = {
            "  ferry receive orders --count 1",
            "  ferry receive orders --wait 0 --json > orders.jsonl",
            "  ferry receive 'prices.#' --topic"
        })
@SuppressWarnings("NullAway.Init")
final class Receive extends ClientCommand {
    private static final long NO_LIMIT = Long.MAX_VALUE;

    @Parameters(
            paramLabel = "NAME",
            converter = Converters.Name.class,
            description = "The queue, or with --topic a topic or pattern.")
    private String name;

    @Option(names = "--topic", description = "Subscribe to a topic, for as long as this runs.")
    private boolean topic;

    @Option(
            names = "--selector",
            paramLabel = "SELECTOR",
            converter = Converters.Condition.class,
            description = "Take only the messages that this selects.")
    private String selector = "";

    @Option(
            names = "--count",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "Stop after this many. If --wait ends it sooner, the exit code is 4.")
    private long count = NO_LIMIT;

    @Option(
            names = "--wait",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "Stop when none has come for this long, such as 5s. With 0, take only what is there.")
    private @Nullable Duration wait;

    @Override
    void run(Channel channel) throws BrokerException {
        long received = 0;
        try (Intake intake = new Intake(channel.link(), request());
                Progress progress = new Progress(terminal())) {
            while (received < count) {
                List<Delivery> batch = intake.take(count - received, wait);
                if (batch.isEmpty()) {
                    break;
                }
                write(batch, intake);
                acknowledge(batch, intake);
                received += batch.size();
                if (!terminal().showsOutput() && (count != NO_LIMIT || wait != null)) {
                    long soFar = received;
                    progress.report(() -> "Received " + Units.messages(soFar) + " so far");
                }
            }
        }
        if (count != NO_LIMIT && received < count) {
            throw new CommandFailure(
                    Exit.NOT_FOUND,
                    "Received " + received + " of " + Units.messages(count) + " before --wait ran out.");
        }
    }

    private FeedRequest request() {
        Address source = topic ? Address.topic(name) : Address.queue(name);
        return new FeedRequest(
                source, selector, SubscriptionTerms.PLAIN, RetryPolicy.AT_ONCE, Ordering.SEQUENTIAL, false);
    }

    /** Carrying on after a failure would write the batch a second time, and a script could not tell. */
    private static void acknowledge(List<Delivery> batch, Intake intake) {
        try {
            intake.acknowledge(batch);
        } catch (BrokerException e) {
            throw CommandFailure.ofClient(e)
                    .noting("The last " + Units.messages(batch.size()) + " written may come again.");
        }
    }

    private void write(List<Delivery> batch, Intake intake) {
        try {
            batch.forEach(this::write);
            out().sync();
        } catch (Output.Failure e) {
            intake.giveBack(batch);
            CommandFailure failure = CommandFailure.of(e);
            // A subscription ends with the command, and so do its copies.
            throw topic ? failure : failure.noting("The broker keeps what was not written.");
        }
    }

    private void write(Delivery delivery) {
        if (format.isJson()) {
            out().line(Json.write(infoOf(delivery)));
            return;
        }
        Bodies.write(delivery.message(), terminal());
        if (count != 1 && !terminal().showsOutput()) {
            out().write(ByteBuffer.wrap(new byte[] {'\n'}));
        }
    }

    /** Has the form that {@code browse} prints, but with the whole body, since there is no second look. */
    private static MessageInfo infoOf(Delivery delivery) {
        EncodedMessage message = delivery.message();
        return MessageInfo.of(message, delivery.count(), 0, 0)
                .withBody(new MessageInfo.Preview(
                        message.bodyType(), message.body().remaining(), Bodies.readable(message), true));
    }
}
