package io.ferrymq.protocol.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.admin.AdministeredLink;
import io.ferrymq.protocol.admin.BeanReport;
import io.ferrymq.protocol.forwarding.ForwardingLink;
import io.ferrymq.protocol.forwarding.Position;
import io.ferrymq.protocol.forwarding.RouteId;
import io.ferrymq.protocol.forwarding.RouteSource;
import io.ferrymq.protocol.forwarding.RouteTarget;
import io.ferrymq.protocol.forwarding.RunTerms;
import io.ferrymq.protocol.forwarding.Supply;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.TemporaryKey;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Values;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** What a client asks of a broker. Each is written as its record's fields, in order. */
public sealed interface Command {

    Type type();

    default void write(ByteWriter out) {}

    /** The kinds of command, and their codes on the wire. */
    enum Type {
        HELLO(1),
        HEARTBEAT(2),
        GOODBYE(3),
        FORGET(4),
        CLAIM_CLIENT_ID(5),
        RELEASE_CLIENT_ID(6),
        CHECK_DESTINATION(7),
        CREATE_TEMPORARY(8),
        DELETE_TEMPORARY(9),
        OPEN_FEED(10),
        CREDIT(11),
        RECALL(12),
        FETCH(13),
        CLOSE_FEED(14),
        UNSUBSCRIBE(15),
        BROWSE(16),
        SEND(17),
        STAGE(18),
        ACKNOWLEDGE(19),
        PUT_BACK(20),
        COMMIT(21),
        ROLLBACK(22),
        PREPARE(23),
        FINISH(24),
        RECOVER(25),
        ADMINISTER(26),
        REPORT_BEAN(27),
        CLAIM_SOURCE(28),
        CLAIM_TARGET(29),
        RESOLVE(30),
        START_RUN(31),
        SETTLE(32),
        APPEND(33);

        private static final Map<Byte, Type> BY_CODE =
                Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(type -> type.code, type -> type));

        final byte code;

        Type(int code) {
            this.code = (byte) code;
        }

        static Type of(byte code) {
            Type type = BY_CODE.get(code);
            if (type == null) {
                throw new IllegalArgumentException("Unknown command " + code);
            }
            return type;
        }

        Command read(ByteBuffer in) {
            return switch (this) {
                case HELLO -> Hello.read(in);
                case HEARTBEAT -> new Heartbeat();
                case GOODBYE -> new Goodbye();
                case FORGET -> new Forget(in.getLong());
                case CLAIM_CLIENT_ID -> new ClaimClientId(Values.readString(in));
                case RELEASE_CLIENT_ID -> new ReleaseClientId();
                case CHECK_DESTINATION -> new CheckDestination(Address.read(in));
                case CREATE_TEMPORARY ->
                    new CreateTemporary(new TemporaryKey(Fields.readBoolean(in), Values.readUuid(in)));
                case DELETE_TEMPORARY -> new DeleteTemporary(Address.read(in));
                case OPEN_FEED -> new OpenFeed(in.getInt(), Fields.readFeedRequest(in));
                case CREDIT -> new Credit(in.getInt(), in.getLong(), in.getInt());
                case RECALL -> new Recall(in.getInt(), in.getLong());
                case FETCH -> new Fetch(in.getInt());
                case CLOSE_FEED -> new CloseFeed(in.getInt());
                case UNSUBSCRIBE -> new Unsubscribe(SubscriptionName.read(in));
                case BROWSE -> new Browse(Address.read(in), Values.readString(in), Fields.readBookmark(in));
                case SEND -> new Send(Fields.readCheckedMessage(in));
                case STAGE -> new Stage(in.getLong(), Fields.readCheckedMessage(in));
                case ACKNOWLEDGE -> new Acknowledge(in.getLong());
                case PUT_BACK -> new PutBack(in.getLong());
                case COMMIT -> new Commit(WireUnit.read(in));
                case ROLLBACK -> new Rollback(WireUnit.read(in));
                case PREPARE -> new Prepare(BranchId.read(in), WireUnit.read(in));
                case FINISH -> new Finish(BranchId.read(in), Fields.readBoolean(in));
                case RECOVER -> new Recover();
                case ADMINISTER -> new Administer(Values.readString(in), ByteBuffer.wrap(Values.readBytes(in)));
                case REPORT_BEAN -> ReportBean.read(in);
                case CLAIM_SOURCE -> new ClaimSource(RouteId.read(in), Supply.read(in));
                case CLAIM_TARGET -> new ClaimTarget(RouteId.read(in), Address.read(in));
                case RESOLVE -> new Resolve(Position.read(in));
                case START_RUN -> new StartRun(RunTerms.read(in));
                case SETTLE -> new Settle(Position.read(in));
                case APPEND -> new Append(Position.read(in), Fields.readCheckedMessages(in));
            };
        }
    }

    /** Logs in, and ends any earlier connection of the same link. The result is a {@link Welcome}. */
    record Hello(UUID link, int heartbeatMillis, Credentials credentials) implements Command {
        public static final int VERSION = 1;
        public static final int MIN_HEARTBEAT_MILLIS = 50;
        public static final int MAX_HEARTBEAT_MILLIS = 7000;
        /** A peer that is silent for this many heartbeats is dead. */
        public static final int MISSED_HEARTBEATS = 4;

        private static final int MAGIC = ByteBuffer.wrap("FERY".getBytes(UTF_8)).getInt();

        private static Hello read(ByteBuffer in) {
            Fields.require(in.getInt() == MAGIC, "magic number");
            int version = in.getInt();
            if (version != VERSION) {
                throw new IllegalArgumentException(
                        "The client speaks protocol " + version + ", and the broker " + VERSION);
            }
            Hello hello = new Hello(
                    Values.readUuid(in), in.getInt(), new Credentials(Values.readString(in), Values.readString(in)));
            Fields.require(
                    hello.heartbeatMillis >= MIN_HEARTBEAT_MILLIS && hello.heartbeatMillis <= MAX_HEARTBEAT_MILLIS,
                    "heartbeat");
            return hello;
        }

        @Override
        public Type type() {
            return Type.HELLO;
        }

        @Override
        public void write(ByteWriter out) {
            out.putInt(MAGIC).putInt(VERSION).putUuid(link).putInt(heartbeatMillis);
            out.putString(credentials.user()).putString(credentials.password());
        }
    }

    /** The client is alive. */
    record Heartbeat() implements Command {
        @Override
        public Type type() {
            return Type.HEARTBEAT;
        }
    }

    /** Closes the link for good, so that the broker can forget it. */
    record Goodbye() implements Command {
        @Override
        public Type type() {
            return Type.GOODBYE;
        }
    }

    /** The client knows the outcome of every request up to this one. */
    record Forget(long throughNumber) implements Command {
        @Override
        public Type type() {
            return Type.FORGET;
        }

        @Override
        public void write(ByteWriter out) {
            out.putLong(throughNumber);
        }
    }

    /** See {@link Link#claimClientId}. */
    record ClaimClientId(String clientId) implements Command {
        @Override
        public Type type() {
            return Type.CLAIM_CLIENT_ID;
        }

        @Override
        public void write(ByteWriter out) {
            out.putString(clientId);
        }
    }

    /** See {@link Link#releaseClientId}. */
    record ReleaseClientId() implements Command {
        @Override
        public Type type() {
            return Type.RELEASE_CLIENT_ID;
        }
    }

    /** See {@link Link#checkDestination}. */
    record CheckDestination(Address destination) implements Command {
        @Override
        public Type type() {
            return Type.CHECK_DESTINATION;
        }

        @Override
        public void write(ByteWriter out) {
            destination.write(out);
        }
    }

    /** See {@link Link#createTemporary}. */
    record CreateTemporary(TemporaryKey key) implements Command {
        @Override
        public Type type() {
            return Type.CREATE_TEMPORARY;
        }

        @Override
        public void write(ByteWriter out) {
            out.putBoolean(key.topic()).putUuid(key.secret());
        }
    }

    /** See {@link Link#deleteTemporary}. */
    record DeleteTemporary(Address destination) implements Command {
        @Override
        public Type type() {
            return Type.DELETE_TEMPORARY;
        }

        @Override
        public void write(ByteWriter out) {
            destination.write(out);
        }
    }

    /** Opens a feed under a number of the client's choosing. It has no credit yet. */
    record OpenFeed(int feed, FeedRequest request) implements Command {
        @Override
        public Type type() {
            return Type.OPEN_FEED;
        }

        @Override
        public void write(ByteWriter out) {
            Fields.write(out.putInt(feed), request);
        }
    }

    /** The consumer has taken its deliveries up to this id, and wants up to {@code window} more at hand. */
    record Credit(int feed, long takenThrough, int window) implements Command {
        /** The broker stops short of the window once this much is untaken. */
        public static final int PREFETCH_BYTES = 1 << 20;

        @Override
        public Type type() {
            return Type.CREDIT;
        }

        @Override
        public void write(ByteWriter out) {
            out.putInt(feed).putLong(takenThrough).putInt(window);
        }
    }

    /** Gives back, unseen, every delivery after this id, and ends the feed's credit. */
    record Recall(int feed, long takenThrough) implements Command {
        @Override
        public Type type() {
            return Type.RECALL;
        }

        @Override
        public void write(ByteWriter out) {
            out.putInt(feed).putLong(takenThrough);
        }
    }

    /** Delivers one message if there is one, whatever the credit, before it replies. */
    record Fetch(int feed) implements Command {
        @Override
        public Type type() {
            return Type.FETCH;
        }

        @Override
        public void write(ByteWriter out) {
            out.putInt(feed);
        }
    }

    /** Closes a feed, after a {@link Recall}. */
    record CloseFeed(int feed) implements Command {
        @Override
        public Type type() {
            return Type.CLOSE_FEED;
        }

        @Override
        public void write(ByteWriter out) {
            out.putInt(feed);
        }
    }

    /** See {@link Link#unsubscribe}. */
    record Unsubscribe(SubscriptionName subscription) implements Command {
        @Override
        public Type type() {
            return Type.UNSUBSCRIBE;
        }

        @Override
        public void write(ByteWriter out) {
            subscription.write(out);
        }
    }

    /** The result is a {@link Page}. */
    record Browse(Address queue, String selector, Page.Bookmark after) implements Command {
        @Override
        public Type type() {
            return Type.BROWSE;
        }

        @Override
        public void write(ByteWriter out) {
            queue.write(out);
            Fields.write(out.putString(selector), after);
        }
    }

    /** See {@link Link#send}. */
    record Send(EncodedMessage message) implements Command {
        @Override
        public Type type() {
            return Type.SEND;
        }

        @Override
        public void write(ByteWriter out) {
            message.write(out);
        }
    }

    /** Stages a message under an id of the client's choosing. A refusal comes with the commit that names it. */
    record Stage(long id, EncodedMessage message) implements Command {
        @Override
        public Type type() {
            return Type.STAGE;
        }

        @Override
        public void write(ByteWriter out) {
            message.write(out.putLong(id));
        }
    }

    /** See {@link Link#acknowledge}. */
    record Acknowledge(long id) implements Command {
        @Override
        public Type type() {
            return Type.ACKNOWLEDGE;
        }

        @Override
        public void write(ByteWriter out) {
            out.putLong(id);
        }
    }

    /** See {@link Link#putBack}. */
    record PutBack(long id) implements Command {
        @Override
        public Type type() {
            return Type.PUT_BACK;
        }

        @Override
        public void write(ByteWriter out) {
            out.putLong(id);
        }
    }

    /** See {@link Link#commit}. */
    record Commit(WireUnit unit) implements Command {
        @Override
        public Type type() {
            return Type.COMMIT;
        }

        @Override
        public void write(ByteWriter out) {
            unit.write(out);
        }
    }

    /** See {@link Link#rollback}. */
    record Rollback(WireUnit unit) implements Command {
        @Override
        public Type type() {
            return Type.ROLLBACK;
        }

        @Override
        public void write(ByteWriter out) {
            unit.write(out);
        }
    }

    /** See {@link Link#prepare}. */
    record Prepare(BranchId branch, WireUnit unit) implements Command {
        @Override
        public Type type() {
            return Type.PREPARE;
        }

        @Override
        public void write(ByteWriter out) {
            branch.write(out);
            unit.write(out);
        }
    }

    /** Commits or rolls back a prepared branch. */
    record Finish(BranchId branch, boolean commit) implements Command {
        @Override
        public Type type() {
            return Type.FINISH;
        }

        @Override
        public void write(ByteWriter out) {
            branch.write(out);
            out.putBoolean(commit);
        }
    }

    /** The result is the list of prepared branches. */
    record Recover() implements Command {
        @Override
        public Type type() {
            return Type.RECOVER;
        }
    }

    /** Calls a {@link RemoteMethod}, which says what the arguments and the result are. */
    record Administer(String method, ByteBuffer arguments) implements Command {
        @Override
        public Type type() {
            return Type.ADMINISTER;
        }

        @Override
        public void write(ByteWriter out) {
            out.putString(method).putInt(arguments.remaining()).putRaw(arguments);
        }
    }

    /** See {@link AdministeredLink#reportBean}. */
    record ReportBean(BeanReport report) implements Command {
        private static final Shapes.Shape REPORT = Shapes.ofRecord(BeanReport.class);

        private static ReportBean read(ByteBuffer in) {
            return new ReportBean((BeanReport) requireNonNull(REPORT.reader().apply(in)));
        }

        @Override
        public Type type() {
            return Type.REPORT_BEAN;
        }

        @Override
        public void write(ByteWriter out) {
            REPORT.writer().accept(out, report);
        }
    }

    /** See {@link ForwardingLink#claimSource}. The result is the broker's site. */
    record ClaimSource(RouteId route, Supply supply) implements Command {
        @Override
        public Type type() {
            return Type.CLAIM_SOURCE;
        }

        @Override
        public void write(ByteWriter out) {
            route.write(out);
            supply.write(out);
        }
    }

    /** See {@link ForwardingLink#claimTarget}. The result is a {@link Standing}. */
    record ClaimTarget(RouteId route, Address destination) implements Command {
        @Override
        public Type type() {
            return Type.CLAIM_TARGET;
        }

        @Override
        public void write(ByteWriter out) {
            route.write(out);
            destination.write(out);
        }
    }

    /** See {@link RouteSource#resolve}. */
    record Resolve(Position arrived) implements Command {
        @Override
        public Type type() {
            return Type.RESOLVE;
        }

        @Override
        public void write(ByteWriter out) {
            arrived.write(out);
        }
    }

    /** See {@link RouteSource#start}. The broker then sends each batch unasked, as an {@link Event.Forward}. */
    record StartRun(RunTerms terms) implements Command {
        @Override
        public Type type() {
            return Type.START_RUN;
        }

        @Override
        public void write(ByteWriter out) {
            terms.write(out);
        }
    }

    /** See {@link RouteSource#settle}. */
    record Settle(Position arrived) implements Command {
        @Override
        public Type type() {
            return Type.SETTLE;
        }

        @Override
        public void write(ByteWriter out) {
            arrived.write(out);
        }
    }

    /** See {@link RouteTarget#append}. */
    record Append(Position position, List<EncodedMessage> messages) implements Command {
        @Override
        public Type type() {
            return Type.APPEND;
        }

        @Override
        public void write(ByteWriter out) {
            position.write(out);
            Fields.writeMessages(out, messages);
        }
    }
}
