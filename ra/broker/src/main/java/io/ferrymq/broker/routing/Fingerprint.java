package io.ferrymq.broker.routing;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.IdempotencyKey;
import io.ferrymq.protocol.message.TraceContext;
import io.ferrymq.protocol.message.Values;
import io.ferrymq.protocol.support.Text;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * What the broker keeps of a message with an idempotency key. How both numbers are made is part of the stored format.
 *
 * @param hash of the destination and the key; never negative
 * @param content a checksum of those and the content, so that two keys with one hash end in a refusal and not in a loss
 */
public record Fingerprint(long hash, int content, UUID messageId) {
    public static Fingerprint of(Entry.HeldKey entry) {
        return new Fingerprint(entry.hash(), entry.content(), entry.messageId());
    }

    static Fingerprint of(EncodedMessage message) throws BrokerException {
        String key = keyOf(message);
        if (!IdempotencyKey.isSound(key)) {
            throw new BrokerException(
                    BrokerException.Reason.LIMIT,
                    Text.quote(key) + " cannot be an idempotency key, which has from 1 to "
                            + IdempotencyKey.MOST_CHARACTERS + " characters and is not blank.");
        }
        Envelope envelope = message.envelope();
        ByteWriter name = new ByteWriter(128);
        envelope.destination().write(name);
        name.putString(key);
        CRC32C content = new CRC32C();
        content.update(name.view());
        content.update(message.body().hasRemaining() ? message.body() : headersOf(message));
        return new Fingerprint(hashOf(name.view()), (int) content.getValue(), envelope.id());
    }

    static String keyOf(EncodedMessage message) {
        return requireNonNullElse(IdempotencyKey.in(message.properties()), "");
    }

    /** They are all that a message without a body says. */
    private static ByteBuffer headersOf(EncodedMessage message) {
        Map<String, @Nullable Object> properties = new TreeMap<>(message.properties());
        // A tracer changes these on each attempt, unknown to the application.
        TraceContext.PROPERTIES.forEach(properties::remove);
        ByteWriter headers = new ByteWriter(256);
        Values.write(headers, message.labels().type());
        Values.write(headers, message.labels().correlationId());
        Values.writeMap(headers, properties);
        return headers.view();
    }

    private static long hashOf(ByteBuffer name) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update(name);
            return ByteBuffer.wrap(digest.digest()).getLong() & Long.MAX_VALUE;
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
