package io.ferrymq.broker.selector;

import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.UUID;

/** Makes messages to select from. */
final class Candidates {
    enum Truth {
        TRUE,
        FALSE,
        UNKNOWN
    }

    private Candidates() {}

    static EncodedMessage message(boolean persistent, Labels labels, Map<String, ?> properties) {
        Envelope envelope =
                new Envelope(new UUID(1, 2), 0, Address.queue("orders"), persistent, 7, 1_700_000_000_000L, 0, 0);
        return EncodedMessage.encode(envelope, labels, properties, BodyType.NONE, ByteBuffer.allocate(0));
    }

    static Candidate with(Map<String, ?> properties) {
        return new Candidate(message(true, Labels.NONE, properties), 1);
    }

    static boolean matches(String selector, Object valueOfX) throws SelectorSyntaxException {
        return Selector.parse(selector).matches(with(Map.of("x", valueOfX)));
    }

    /** Tells false from unknown as a user would: only the negation of what is false matches. */
    static Truth truthOf(String selector, Candidate candidate) throws SelectorSyntaxException {
        if (Selector.parse(selector).matches(candidate)) {
            return Truth.TRUE;
        }
        return Selector.parse("NOT (" + selector + ")").matches(candidate) ? Truth.FALSE : Truth.UNKNOWN;
    }
}
