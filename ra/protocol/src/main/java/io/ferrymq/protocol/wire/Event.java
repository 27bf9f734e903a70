package io.ferrymq.protocol.wire;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.protocol.forwarding.Position;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Values;
import java.nio.ByteBuffer;
import java.util.List;

/** What a broker sends: {@code | event code: 1 | the record's fields in order |}. */
public sealed interface Event {
    byte REPLY = 1;
    byte REFUSAL = 2;
    byte DELIVER = 3;
    byte HEARTBEAT = 4;
    byte FORWARD = 5;

    void write(ByteWriter out);

    static Event decode(ByteBuffer body) throws ProtocolException {
        return ProtocolException.decoding(body, in -> switch (in.get()) {
            case REPLY -> new Reply(in.getLong(), Reply.copyOfRest(in));
            case REFUSAL ->
                new Refusal(in.getLong(), BrokerException.Reason.valueOf(Values.readString(in)), Values.readString(in));
            case DELIVER ->
                new Deliver(
                        in.getInt(),
                        in.getInt(),
                        in.getLong(),
                        in.getInt(),
                        Fields.readBoolean(in),
                        Fields.readBoolean(in),
                        Fields.readMessage(in));
            case HEARTBEAT -> new Heartbeat();
            case FORWARD -> new Forward(Position.read(in), Fields.readCheckedMessages(in));
            default -> throw new IllegalArgumentException("Unknown event");
        });
    }

    /** A request has taken effect, durably. The result is empty for most commands. */
    record Reply(long number, ByteBuffer result) implements Event {
        @Override
        public void write(ByteWriter out) {
            out.putByte(REPLY).putLong(number).putRaw(result);
        }

        private static ByteBuffer copyOfRest(ByteBuffer in) {
            return ByteBuffer.allocate(in.remaining()).put(in).flip();
        }
    }

    /** A request has failed. A request that asked for no reply gets this one all the same. */
    record Refusal(long number, BrokerException.Reason reason, String message) implements Event {
        public static Refusal of(long number, BrokerException cause) {
            return new Refusal(number, cause.reason(), requireNonNullElse(cause.getMessage(), ""));
        }

        public BrokerException toException() {
            return new BrokerException(reason, message);
        }

        @Override
        public void write(ByteWriter out) {
            out.putByte(REFUSAL).putLong(number).putString(reason.name()).putString(message);
        }
    }

    /**
     * A message for a feed.
     *
     * @param recalls how many {@link Command.Recall}s of this feed the broker had seen; if the client has sent more, this
     *     delivery is void
     * @param id rises within the connection
     * @param logged whether the message is on the broker's disk, so that an acknowledgement is worth waiting for
     * @param lastAttempt see {@link Receipt#isLastAttempt}
     */
    record Deliver(
            int feed, int recalls, long id, int count, boolean logged, boolean lastAttempt, EncodedMessage message)
            implements Event {
        @Override
        public void write(ByteWriter out) {
            out.putByte(DELIVER).putInt(feed).putInt(recalls).putLong(id);
            message.write(out.putInt(count).putBoolean(logged).putBoolean(lastAttempt));
        }
    }

    /** A batch of the route whose source this connection has claimed. The broker has logged that it holds it. */
    record Forward(Position position, List<EncodedMessage> messages) implements Event {
        @Override
        public void write(ByteWriter out) {
            position.write(out.putByte(FORWARD));
            Fields.writeMessages(out, messages);
        }
    }

    /** The broker is alive. */
    record Heartbeat() implements Event {
        @Override
        public void write(ByteWriter out) {
            out.putByte(HEARTBEAT);
        }
    }
}
