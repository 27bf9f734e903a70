package io.ferrymq.server.stomp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.IdempotencyKey;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.server.gateway.Draft;
import io.ferrymq.server.gateway.Payload;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.util.Map;

/** Makes a message of a SEND frame, by ActiveMQ's conventions. */
final class Sends {
    private static final Setting<Boolean> PERSISTENT = Setting.flag(Headers.PERSISTENT, true);
    private static final Setting<Integer> PRIORITY =
            Setting.number(Headers.PRIORITY, Draft.DEFAULT_PRIORITY, 0, Envelope.HIGHEST_PRIORITY);
    private static final Setting<Long> EXPIRES = Frame.amount(Headers.EXPIRES, 0, "milliseconds since 1970");
    private static final String KEY_HEADER = "Idempotency-Key";
    private static final String DELAY_HEADER = "AMQ_SCHEDULED_DELAY";
    private static final Setting<Long> DELAY = Frame.amount(DELAY_HEADER, 0, "milliseconds");
    private static final String GROUP_SEQUENCE_HEADER = "JMSXGroupSeq";
    private static final Setting<Integer> GROUP_SEQUENCE =
            Setting.number(GROUP_SEQUENCE_HEADER, 0, Integer.MIN_VALUE, Integer.MAX_VALUE);
    private static final Setting<BodyType> TEXT_OR_BYTES = Setting.choice(
            Headers.TEXT_OR_BYTES, BodyType.NONE, Map.of("text", BodyType.TEXT, "bytes", BodyType.BYTES));

    /** A message, and where it goes. */
    record Send(Address destination, EncodedMessage message) {}

    private final Destinations destinations;
    private final long origin;

    Sends(Destinations destinations, long origin) {
        this.destinations = destinations;
        this.origin = origin;
    }

    Send messageOf(Frame frame, ByteBuf body) throws FrameException, BrokerException {
        Address destination = destinations.addressOf(frame.require(Headers.DESTINATION));
        Draft draft = new Draft(destination);
        draft.origin(origin);
        draft.persistent(frame.get(PERSISTENT));
        draft.priority(frame.get(PRIORITY));
        draft.expiration(frame.get(EXPIRES));
        String key = null;
        for (Map.Entry<String, String> header : frame.headers().entrySet()) {
            String name = header.getKey();
            String value = header.getValue();
            switch (name) {
                case Headers.CORRELATION_ID -> draft.correlationId(value);
                case Headers.TYPE -> draft.type(value);
                case Headers.CONTENT_TYPE -> draft.property(Payload.CONTENT_TYPE, value);
                case Headers.REPLY_TO -> setReplyTo(draft, value);
                case DELAY_HEADER -> draft.delay(frame.get(DELAY));
                case GROUP_SEQUENCE_HEADER -> draft.property(name, frame.get(GROUP_SEQUENCE));
                case "AMQ_SCHEDULED_REPEAT", "AMQ_SCHEDULED_CRON" ->
                    throw new FrameException(
                            "Ferry has no " + name + ". It can put a message off, with " + DELAY_HEADER + ".");
                default -> {
                    if (name.equalsIgnoreCase(KEY_HEADER)) {
                        key = requireNonNullElse(key, value);
                    } else if (!Headers.OF_THE_PROTOCOL.contains(name)) {
                        draft.property(name, value);
                    }
                }
            }
        }
        if (key != null) {
            // It outranks the used key among the headers that a client has copied from a message.
            draft.property(IdempotencyKey.PROPERTY, key);
        }
        return new Send(destination, draft.encode(payloadOf(frame, body)));
    }

    /** Between STOMP clients it may be any text, which is then passed on as a property. */
    private void setReplyTo(Draft draft, String value) throws FrameException, BrokerException {
        if (Destinations.hasPrefix(value)) {
            draft.replyTo(destinations.addressOf(value));
        } else {
            draft.property(Headers.REPLY_TO, value);
        }
    }

    private static Payload payloadOf(Frame frame, ByteBuf body) throws FrameException {
        BodyType declared = frame.get(TEXT_OR_BYTES);
        if (declared == BodyType.BYTES || (declared == BodyType.NONE && frame.find(Headers.CONTENT_LENGTH) != null)) {
            return Payload.ofBytes(body.nioBuffer());
        }
        if (!ByteBufUtil.isText(body, UTF_8)) {
            throw new FrameException("The body is sent as text, and is not UTF-8. To send bytes, give it a "
                    + Headers.CONTENT_LENGTH + " and no " + Headers.TEXT_OR_BYTES + ".");
        }
        return new Payload(BodyType.TEXT, body.nioBuffer());
    }
}
