package io.ferrymq.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.cli.terminal.Progress;
import io.ferrymq.jms.channel.Channel;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Sends one body, or one message for each line. */
@Command(
        name = "send",
        description = {
            "Sends a message, or one for each line.",
            "The body is --text, --file or standard input, byte for byte. It is a text message if it is UTF-8, and a"
                    + " bytes message if not."
        },
        footer = {
            "  ferry send orders --text hello",
            "  ferry send orders --file order.xml -p region=north -p total:int=12",
            "  ferry send prices.IBM --topic --lines < prices.txt"
        })
@SuppressWarnings("NullAway.Init")
final class Send extends ClientCommand {
    private static final int MOST_LINES_IN_A_COMMIT = 1000;
    private static final int MOST_BYTES_IN_A_COMMIT = 512 * 1024;

    /** The ID is that of the last message. */
    record Sent(long count, @Nullable String id) {}

    @Parameters(
            paramLabel = "NAME",
            converter = Converters.Name.class,
            description = "The queue, or with --topic the topic.")
    private String name;

    @Option(names = "--topic", description = "Publish to a topic.")
    private boolean topic;

    @Option(names = "--text", paramLabel = "TEXT", description = "The body.")
    private @Nullable String text;

    @Option(names = "--file", paramLabel = "FILE", description = "The file that is the body.")
    private @Nullable Path file;

    @Option(names = "--bytes", description = "Send bytes messages, even of UTF-8.")
    private boolean bytes;

    @Option(names = "--lines", description = "Send each line as a message of its own, without its line ending.")
    private boolean lines;

    @Mixin
    private Headers headers;

    private Sent sent = new Sent(0, null);

    @Override
    void checkOptions() {
        if (text != null && file != null) {
            throw CommandFailure.mistake("Give --text or --file, not both.");
        }
        headers.parse();
    }

    @Override
    void run(Channel channel) throws BrokerException, IOException {
        channel.checkDestination(destination());
        try (InputStream in = input()) {
            if (lines) {
                sendLines(channel, in);
            } else {
                sendWhole(channel, in);
            }
        }
    }

    private InputStream input() throws IOException {
        if (text != null) {
            return new ByteArrayInputStream(text.getBytes(UTF_8));
        }
        if (file != null) {
            return Lines.open(file);
        }
        if (terminal().isInteractive()) {
            format.hint("Type the " + (lines ? "lines" : "body") + ", and end with Ctrl-D.");
        }
        return terminal().in();
    }

    private void sendWhole(Channel channel, InputStream in) throws BrokerException, IOException {
        int mostBytes = channel.link().sizeLimit().maxMessageBytes();
        ByteBuffer body = ByteBuffer.wrap(in.readNBytes(mostBytes));
        if (body.remaining() == mostBytes) {
            throw new CommandFailure(
                    Exit.FAILED, "The body does not fit the broker's maxMessageSize of " + mostBytes + " bytes.");
        }
        BodyType type = bytes || !isUtf8(body) ? BodyType.BYTES : BodyType.TEXT;
        commit(channel, List.of(encode(channel, type, body)));
        format.print(sent, "Sent a " + Units.word(type) + " message to " + destination() + " as " + sent.id());
    }

    /** Whatever goes wrong, the lines that were sent are the first ones, and the error says how many. */
    private void sendLines(Channel channel, InputStream in) throws IOException {
        Lines source = new Lines(in, !bytes, channel.link().sizeLimit().maxMessageBytes());
        try (Progress progress = new Progress(terminal())) {
            boolean typed = text == null && file == null && terminal().isInteractive();
            while (sendSome(channel, source)) {
                if (!typed) {
                    progress.report(() -> "Sent " + Units.messages(sent.count()) + " so far");
                }
            }
        } catch (BrokerException e) {
            boolean unknown = e.reason() == BrokerException.Reason.OUTCOME_UNKNOWN;
            throw CommandFailure.ofClient(e).noting(extent(unknown ? source.count() : sent.count()));
        } catch (CommandFailure | IOException e) {
            throw CommandFailure.of(e).noting(extent(sent.count()));
        }
        format.print(sent, "Sent " + Units.messages(sent.count()) + " to " + destination() + ".");
    }

    /** Sends the lines that are at hand in one commit, and returns false at the end of the input. */
    private boolean sendSome(Channel channel, Lines source) throws BrokerException, IOException {
        List<EncodedMessage> batch = new ArrayList<>();
        long batchBytes = 0;
        try {
            do {
                ByteBuffer line = source.next();
                if (line == null) {
                    return false;
                }
                if (!bytes && !isUtf8(line)) {
                    throw new CommandFailure(
                            Exit.FAILED, "Line " + source.count() + " is not UTF-8. Convert it, or add --bytes.");
                }
                EncodedMessage message = encode(channel, bytes ? BodyType.BYTES : BodyType.TEXT, line);
                batch.add(message);
                batchBytes += message.size();
            } while (batch.size() < MOST_LINES_IN_A_COMMIT
                    && batchBytes < MOST_BYTES_IN_A_COMMIT
                    && source.hasLineAtHand());
            return true;
        } finally {
            // The lines before a bad one go too, so that the user can carry on from that one.
            commit(channel, batch);
        }
    }

    private String extent(long possiblySent) {
        return (sent.count() == 0 ? "No line was sent" : "The lines up to " + sent.count() + " were sent")
                + (possiblySent > sent.count() ? ", and perhaps all up to " + possiblySent + "." : ".");
    }

    private EncodedMessage encode(Channel channel, BodyType type, ByteBuffer body) throws BrokerException {
        EncodedMessage message = headers.encode(channel, destination(), type, body);
        channel.link().sizeLimit().check(message);
        return message;
    }

    private void commit(Channel channel, List<EncodedMessage> batch) throws BrokerException {
        if (!batch.isEmpty()) {
            channel.link().commit(new UnitOfWork(List.of(), batch, List.of())).await();
            String lastId = batch.get(batch.size() - 1).envelope().messageId();
            sent = new Sent(sent.count() + batch.size(), lastId);
        }
    }

    private Address destination() {
        return topic ? Address.topic(name) : Address.queue(name);
    }

    private static boolean isUtf8(ByteBuffer body) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = body.duplicate();
        CharBuffer scratch = CharBuffer.allocate(Math.min(in.remaining(), 8192));
        CoderResult result;
        do {
            result = decoder.decode(in, scratch.clear(), true);
        } while (result.isOverflow());
        return !result.isError();
    }
}
