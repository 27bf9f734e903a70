package io.ferrymq.protocol.wire;

import io.ferrymq.protocol.admin.BeanReport;
import io.ferrymq.protocol.forwarding.Position;
import io.ferrymq.protocol.forwarding.RouteId;
import io.ferrymq.protocol.forwarding.RunTerms;
import io.ferrymq.protocol.forwarding.Supply;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Credentials;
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
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes up commands and events from a seed. Used by one thread. */
final class Samples {
    private static final List<String> TEXTS = List.of("", "a", "orders.eu", "größe €", "\uD83D\uDEA2\n");

    private final Random random;

    Samples(long seed) {
        random = new Random(seed);
    }

    Request request(Command.Type type) {
        return new Request(random.nextLong(), command(type));
    }

    Event event() {
        return oneOf(List.of(
                new Event.Reply(random.nextLong(), ByteBuffer.wrap(bytes(40))),
                new Event.Refusal(random.nextLong(), oneOf(List.of(BrokerException.Reason.values())), text()),
                new Event.Deliver(
                        random.nextInt(),
                        random.nextInt(),
                        random.nextLong(),
                        random.nextInt(),
                        random.nextBoolean(),
                        random.nextBoolean(),
                        message()),
                new Event.Forward(position(), some(this::message)),
                new Event.Heartbeat()));
    }

    Welcome welcome() {
        return new Welcome(
                uuid(), random.nextLong(), new SizeLimit(natural()), some(random::nextLong), random.nextBoolean());
    }

    Page page() {
        return new Page(
                some(() -> new Page.Sighting(message(), random.nextInt())), random.nextBoolean() ? bookmark() : null);
    }

    /** Returns a copy with a few bytes changed, and perhaps with its end cut off. */
    ByteBuffer mutated(ByteBuffer body) {
        byte[] bytes = new byte[body.remaining()];
        body.get(0, bytes);
        for (int changes = random.nextInt(1, 4); changes > 0; changes--) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        }
        return ByteBuffer.wrap(bytes, 0, random.nextBoolean() ? bytes.length : random.nextInt(bytes.length) + 1);
    }

    private Command command(Command.Type type) {
        return switch (type) {
            case HELLO ->
                new Command.Hello(
                        uuid(),
                        random.nextInt(Command.Hello.MIN_HEARTBEAT_MILLIS, Command.Hello.MAX_HEARTBEAT_MILLIS),
                        new Credentials(text(), text()));
            case HEARTBEAT -> new Command.Heartbeat();
            case GOODBYE -> new Command.Goodbye();
            case FORGET -> new Command.Forget(random.nextLong());
            case CLAIM_CLIENT_ID -> new Command.ClaimClientId(text());
            case RELEASE_CLIENT_ID -> new Command.ReleaseClientId();
            case CHECK_DESTINATION -> new Command.CheckDestination(address());
            case CREATE_TEMPORARY -> new Command.CreateTemporary(new TemporaryKey(random.nextBoolean(), uuid()));
            case DELETE_TEMPORARY -> new Command.DeleteTemporary(address());
            case OPEN_FEED -> new Command.OpenFeed(random.nextInt(), feedRequest());
            case CREDIT -> new Command.Credit(random.nextInt(), random.nextLong(), random.nextInt());
            case RECALL -> new Command.Recall(random.nextInt(), random.nextLong());
            case FETCH -> new Command.Fetch(random.nextInt());
            case CLOSE_FEED -> new Command.CloseFeed(random.nextInt());
            case UNSUBSCRIBE -> new Command.Unsubscribe(new SubscriptionName(text(), text()));
            case BROWSE -> new Command.Browse(address(), text(), bookmark());
            case SEND -> new Command.Send(message());
            case STAGE -> new Command.Stage(random.nextLong(), message());
            case ACKNOWLEDGE -> new Command.Acknowledge(random.nextLong());
            case PUT_BACK -> new Command.PutBack(random.nextLong());
            case COMMIT -> new Command.Commit(unit());
            case ROLLBACK -> new Command.Rollback(unit());
            case PREPARE -> new Command.Prepare(branch(), unit());
            case FINISH -> new Command.Finish(branch(), random.nextBoolean());
            case RECOVER -> new Command.Recover();
            case CLAIM_SOURCE ->
                new Command.ClaimSource(
                        new RouteId(uuid(), text()),
                        new Supply(address(), text(), new SubscriptionName(text(), text())));
            case CLAIM_TARGET -> new Command.ClaimTarget(new RouteId(uuid(), text()), address());
            case RESOLVE -> new Command.Resolve(position());
            case START_RUN ->
                new Command.StartRun(new RunTerms(
                        random.nextLong(), uuid(), address(), new SizeLimit(natural()), random.nextBoolean()));
            case SETTLE -> new Command.Settle(position());
            case APPEND -> new Command.Append(position(), some(this::message));
            case ADMINISTER ->
                new Command.Administer(text(), ByteBuffer.wrap(message().bytes()));
            case REPORT_BEAN ->
                new Command.ReportBean(new BeanReport(
                        text(),
                        oneOf(List.of(BeanReport.State.values())),
                        natural(),
                        natural(),
                        random.nextLong(),
                        random.nextLong(),
                        random.nextDouble(),
                        random.nextDouble(),
                        text(),
                        random.nextLong()));
        };
    }

    private FeedRequest feedRequest() {
        return new FeedRequest(
                address(),
                text(),
                new SubscriptionTerms(
                        new SubscriptionName(text(), text()),
                        random.nextBoolean(),
                        random.nextBoolean(),
                        random.nextLong()),
                new RetryPolicy(natural(), natural(), natural()),
                oneOf(List.of(Ordering.values())),
                random.nextBoolean());
    }

    private WireUnit unit() {
        Supplier<Ref> ref = () -> new Ref(random.nextLong(), random.nextLong());
        return new WireUnit(some(ref), some(this::message), some(ref), text(), natural());
    }

    private EncodedMessage message() {
        Envelope envelope = new Envelope(
                uuid(),
                random.nextLong(),
                address(),
                random.nextBoolean(),
                priority(),
                natural(),
                natural(),
                natural());
        return EncodedMessage.encode(
                envelope,
                new Labels(Address.topic("replies" + text()), text(), text()),
                Map.of(text(), random.nextInt()),
                BodyType.BYTES,
                ByteBuffer.wrap(bytes(20)));
    }

    private Position position() {
        return new Position(random.nextLong(), random.nextLong());
    }

    private BranchId branch() {
        return BranchId.read(new ByteWriter(0)
                .putInt(random.nextInt())
                .putBytes(bytes(64))
                .putBytes(bytes(64))
                .view());
    }

    private Page.Bookmark bookmark() {
        return new Page.Bookmark(priority(), random.nextLong());
    }

    private Address address() {
        return new Address(oneOf(List.of(Address.Kind.values())), text());
    }

    private int priority() {
        return random.nextInt(Envelope.HIGHEST_PRIORITY + 1);
    }

    private int natural() {
        return random.nextInt(Integer.MAX_VALUE);
    }

    private UUID uuid() {
        return new UUID(random.nextLong(), random.nextLong());
    }

    private String text() {
        return oneOf(TEXTS);
    }

    private byte[] bytes(int most) {
        byte[] bytes = new byte[random.nextInt(most + 1)];
        random.nextBytes(bytes);
        return bytes;
    }

    private <T> List<T> some(Supplier<T> element) {
        return Stream.generate(element).limit(random.nextInt(3)).toList();
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
