package io.ferrymq.protocol.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;

/**
 * How a consumer subscribes to a topic.
 *
 * @param name of a subscription that is neither durable nor shared, it only names the dead-letter queue
 * @param excludedOrigin messages from this origin are left out; {@link #NO_ORIGIN} leaves out none
 */
public record SubscriptionTerms(SubscriptionName name, boolean durable, boolean shared, long excludedOrigin) {
    public static final long NO_ORIGIN = 0;
    public static final SubscriptionTerms PLAIN = plain(NO_ORIGIN);

    /** Returns the terms of a subscription that lasts as long as its one consumer. */
    public static SubscriptionTerms plain(long excludedOrigin) {
        return new SubscriptionTerms(new SubscriptionName("", ""), false, false, excludedOrigin);
    }

    /** Returns the origin of the messages from every connection that has this client ID. */
    public static long originOf(String clientId) {
        return UUID.nameUUIDFromBytes(clientId.getBytes(UTF_8)).getMostSignificantBits();
    }

    public boolean excludes(long origin) {
        return excludedOrigin != NO_ORIGIN && excludedOrigin == origin;
    }
}
