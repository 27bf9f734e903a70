package io.ferrymq.server.gateway;

import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import java.security.SecureRandom;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A message in the making, with the Messaging API's defaults. Its caller checks the values, since only that can name
 * the header that is wrong. Times are milliseconds. Used by one thread at a time.
 */
public final class Draft {
    public static final int DEFAULT_PRIORITY = 4;

    private static final long UNIQUE_BITS = new SecureRandom().nextLong();
    private static final AtomicLong LAST_NUMBER = new AtomicLong();

    private final Address destination;
    private final Map<String, @Nullable Object> properties = new LinkedHashMap<>();
    private long origin = SubscriptionTerms.NO_ORIGIN;
    private boolean persistent = true;
    private int priority = DEFAULT_PRIORITY;
    private long expiration;
    private long timeToLive;
    private long deliveryTime;
    private long delay;
    private @Nullable Address replyTo;
    private @Nullable String correlationId;
    private @Nullable String type;

    public Draft(Address destination) {
        this.destination = destination;
    }

    public void origin(long value) {
        origin = value;
    }

    public void persistent(boolean value) {
        persistent = value;
    }

    public void priority(int value) {
        priority = value;
    }

    /** Zero is never. */
    public void expiration(long epochMillis) {
        expiration = epochMillis;
    }

    /** Counts from {@link #encode}, and outranks an expiration. Zero is for ever. */
    public void timeToLive(long millis) {
        timeToLive = millis;
    }

    public void deliveryTime(long epochMillis) {
        deliveryTime = epochMillis;
    }

    /** Counts from {@link #encode}. */
    public void delay(long millis) {
        delay = millis;
    }

    /** Its name must not be blank. */
    public void replyTo(Address value) {
        replyTo = value;
    }

    public void correlationId(String value) {
        correlationId = value;
    }

    public void type(String value) {
        type = value;
    }

    /** Takes null, a string, a boolean or a boxed number. */
    public void property(String name, @Nullable Object value) {
        properties.put(name, value);
    }

    /** Gives the message its ID and timestamp. The payload is copied. */
    public EncodedMessage encode(Payload payload) {
        long now = System.currentTimeMillis();
        Envelope envelope = new Envelope(
                new UUID(UNIQUE_BITS, LAST_NUMBER.incrementAndGet()),
                origin,
                destination,
                persistent,
                priority,
                now,
                timeToLive == 0 ? expiration : later(now, timeToLive),
                Math.max(deliveryTime, later(now, delay)));
        Labels labels = new Labels(replyTo, correlationId, type);
        return EncodedMessage.encode(envelope, labels, properties, payload.type(), payload.bytes());
    }

    private static long later(long now, long millis) {
        return now + Math.min(millis, Long.MAX_VALUE - now);
    }
}
