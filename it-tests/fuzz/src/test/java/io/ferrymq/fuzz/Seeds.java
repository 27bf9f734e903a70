package io.ferrymq.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.protocol.forwarding.BatchId;
import io.ferrymq.protocol.forwarding.Position;
import io.ferrymq.protocol.forwarding.RouteId;
import io.ferrymq.protocol.forwarding.RunTerms;
import io.ferrymq.protocol.forwarding.Supply;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SizeLimit;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.link.TemporaryKey;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import io.ferrymq.protocol.message.Values;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Ref;
import io.ferrymq.protocol.wire.WireUnit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** Well-formed inputs for the fuzzer to start from. The real encoders make them, so they follow the formats. */
public final class Seeds {
    static final Address QUEUE = Address.queue("orders");
    static final Address TOPIC = Address.topic("prices.eu");
    public static final BranchId BRANCH = BranchId.read(
            new ByteWriter(16).putInt(1).putString("sale").putString("b").view());

    public static final BatchId BATCH = new BatchId(new RouteId(new UUID(7, 8), "hq"), new Position(9, 1));

    private static final Map<String, Object> VALUES = new TreeMap<>(Map.of(
            "flag",
            true,
            "tiny",
            (byte) 1,
            "small",
            (short) 2,
            "size",
            3,
            "large",
            4L << 40,
            "ratio",
            0.5f,
            "price",
            6.25,
            "colour",
            "dark réd",
            "JMSXGroupID",
            "g"));

    private Seeds() {}

    public static EncodedMessage messageTo(Address destination) {
        return message(destination, BodyType.TEXT, "hello".getBytes(UTF_8));
    }

    static EncodedMessage message(Address destination, BodyType type, byte[] body) {
        Envelope envelope = new Envelope(new UUID(1, 2), 3, destination, true, 4, 1000, 0, 1000);
        return EncodedMessage.encode(
                envelope, new Labels(TOPIC, "question", "type"), VALUES, type, ByteBuffer.wrap(body));
    }

    static List<EncodedMessage> messagesOfEveryType() {
        ByteWriter map = new ByteWriter(0);
        Values.writeMap(map, VALUES);
        ByteWriter stream = new ByteWriter(0);
        Arrays.asList(null, 'c', new byte[] {1}, "7", 8).forEach(value -> Values.write(stream, value));
        return List.of(
                message(QUEUE, BodyType.NONE, new byte[0]),
                messageTo(TOPIC),
                message(QUEUE, BodyType.BYTES, new byte[] {0, 1, 'a', 9}),
                message(QUEUE, BodyType.MAP, map.toArray()),
                message(QUEUE, BodyType.STREAM, stream.toArray()),
                message(QUEUE, BodyType.OBJECT, serialized("text")));
    }

    /** Returns what a client might say after its hello, with each kind of command. */
    static List<List<Command>> conversations(long token) {
        EncodedMessage message = messageTo(QUEUE);
        List<Ref> first = List.of(new Ref(token, 1));
        SubscriptionName name = new SubscriptionName("till", "all");
        SubscriptionTerms durable = new SubscriptionTerms(name, true, false, 7);
        TemporaryKey temporary = new TemporaryKey(false, new UUID(5, 6));
        RetryPolicy once = new RetryPolicy(1, 0, 0);
        return List.of(
                List.of(
                        new Command.ClaimTarget(BATCH.route(), Address.topic("prices.#")),
                        new Command.Append(BATCH.position(), List.of(messageTo(TOPIC), messageTo(TOPIC))),
                        new Command.Send(message),
                        new Command.ClaimSource(BATCH.route(), new Supply(QUEUE, "size = 3", name)),
                        new Command.Resolve(Position.NONE),
                        new Command.StartRun(new RunTerms(9, new UUID(5, 6), QUEUE, new SizeLimit(1024), true)),
                        new Command.Settle(BATCH.position())),
                List.of(
                        new Command.Send(message),
                        new Command.OpenFeed(1, feed(QUEUE, "size = 3", SubscriptionTerms.PLAIN, once)),
                        new Command.Fetch(1),
                        new Command.Rollback(new WireUnit(List.of(), List.of(), first, "failed", -1)),
                        new Command.Browse(Address.queue("DLQ.orders"), "colour LIKE '%r_d'", Page.Bookmark.FRONT)),
                List.of(
                        new Command.Stage(1, message),
                        new Command.Commit(new WireUnit(first, List.of(message), List.of(), "", -1)),
                        new Command.OpenFeed(1, feed(QUEUE, "", SubscriptionTerms.PLAIN, RetryPolicy.AT_ONCE)),
                        new Command.Fetch(1),
                        new Command.Prepare(BRANCH, new WireUnit(List.of(), List.of(message), first, "", -1)),
                        new Command.Recover(),
                        new Command.Finish(BRANCH, true),
                        new Command.Forget(3)),
                List.of(
                        new Command.ClaimClientId("till"),
                        new Command.OpenFeed(2, feed(Address.topic("prices.#"), "", durable, once)),
                        new Command.Credit(2, 0, 10),
                        new Command.Send(messageTo(TOPIC)),
                        new Command.Acknowledge(1),
                        new Command.PutBack(2),
                        new Command.Recall(2, 1),
                        new Command.CloseFeed(2),
                        new Command.Unsubscribe(name),
                        new Command.ReleaseClientId()),
                List.of(
                        new Command.CreateTemporary(temporary),
                        new Command.CheckDestination(temporary.address()),
                        new Command.Send(messageTo(temporary.address())),
                        new Command.DeleteTemporary(temporary.address()),
                        new Command.Heartbeat(),
                        new Command.Goodbye()));
    }

    static byte[] serialized(Object object) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static Stream<byte[]> texts(String... texts) {
        return Stream.of(texts).map(text -> text.getBytes(UTF_8));
    }

    private static FeedRequest feed(Address source, String selector, SubscriptionTerms terms, RetryPolicy retries) {
        return new FeedRequest(source, selector, terms, retries, Ordering.STRICT, false);
    }
}
