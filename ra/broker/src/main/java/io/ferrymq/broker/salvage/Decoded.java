package io.ferrymq.broker.salvage;

import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Timing;
import io.ferrymq.broker.selector.Selector;
import io.ferrymq.broker.selector.SelectorSyntaxException;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.wire.ProtocolException;
import io.ferrymq.store.Change;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * As much as can be read of an entry whose bytes may be anything.
 *
 * @param entry null if the head is malformed
 * @param message null if the body is not a well-formed message
 */
public record Decoded(
        long key, @Nullable Entry entry, @Nullable EncodedMessage message, int bodyBytes) {
    /** A broker must be able to count on from any key. */
    private static final long HIGHEST_KEY = Long.MAX_VALUE / 2;

    public static Decoded of(Change put) {
        return new Decoded(
                put.key(), entryIn(put.head()), put.bodyLength() == 0 ? null : messageIn(put.body()), put.bodyLength());
    }

    /** Tells whether a broker could have written this. An entry refers only to those with lower keys. */
    public boolean isWellFormed() {
        if (entry == null || key <= Ledger.NO_KEY || key > HIGHEST_KEY) {
            return false;
        }
        if (entry instanceof Entry.Message place) {
            boolean hasBody = place.bodyKey() == Ledger.NO_KEY ? message != null : isEarlier(place.bodyKey());
            return hasBody && isEarlier(place.backlogKey()) && isWellFormed(place.timing());
        }
        if (entry instanceof Entry.Branch branch) {
            return branch.receivedKeys().stream().allMatch(this::isEarlier)
                    && branch.sends().stream()
                            .allMatch(send -> isEarlier(send.bodyKey()) && isWellFormed(send.timing()));
        }
        if (entry instanceof Entry.Subscription subscription) {
            return isSelector(subscription.selector());
        }
        if (entry instanceof Entry.UsedKey used) {
            return used.hash() >= 0 && bodyBytes == Entry.UsedKey.BODY_BYTES;
        }
        if (entry instanceof Entry.HeldKey held) {
            return held.hash() >= 0 && isEarlier(held.bodyKey());
        }
        if (entry instanceof Entry.Created created) {
            return !created.destination().isTemporary();
        }
        return !(entry instanceof Entry.Body) || message != null;
    }

    private boolean isEarlier(long otherKey) {
        return otherKey > Ledger.NO_KEY && otherKey < key;
    }

    private static boolean isWellFormed(Timing timing) {
        return Envelope.isPriority(timing.priority());
    }

    private static boolean isSelector(String text) {
        try {
            Selector.parse(text);
            return true;
        } catch (SelectorSyntaxException e) {
            return false;
        }
    }

    private static @Nullable Entry entryIn(byte[] head) {
        try {
            return ProtocolException.decoding(ByteBuffer.wrap(head), Entry::read);
        } catch (ProtocolException malformed) {
            return null;
        }
    }

    private static @Nullable EncodedMessage messageIn(byte[] body) {
        try {
            return EncodedMessage.wrap(body).checkSections();
        } catch (IllegalArgumentException malformed) {
            return null;
        }
    }
}
