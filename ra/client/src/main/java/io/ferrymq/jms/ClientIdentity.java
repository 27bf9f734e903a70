package io.ferrymq.jms;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.SubscriptionTerms;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.JMSException;
import org.jspecify.annotations.Nullable;

/** A connection's client ID, which can be set only before anything else is done with it. The monitor guards it. */
final class ClientIdentity {
    private final Host host;
    private volatile @Nullable String clientId;
    private volatile long origin;
    private volatile boolean fixed;
    private boolean claimed;

    /** An ID that is given here is shared by a pool's connections, so it is not claimed. */
    ClientIdentity(Host host, @Nullable String sharedId) {
        this.host = host;
        origin = host.channel().anonymousOrigin();
        if (sharedId != null) {
            adopt(sharedId);
        }
    }

    @Nullable
    String clientId() {
        return clientId;
    }

    /** Marks this connection's messages, and those of later connections with the same client ID. */
    long origin() {
        return origin;
    }

    void fix() {
        if (!fixed) {
            fixed = true;
        }
    }

    synchronized void claim(@Nullable String id) throws JMSException {
        if (fixed) {
            throw Errors.illegalState("A client ID can be set only once, and before the connection is used.");
        }
        if (id == null || id.isEmpty()) {
            throw new InvalidClientIDException("A client ID cannot be null or empty.");
        }
        Errors.runChecked(() -> host.channel().link().claimClientId(id));
        claimed = true;
        adopt(id);
    }

    synchronized void release() {
        if (claimed) {
            Quietly.run(host.channel().link()::releaseClientId);
        }
    }

    SubscriptionName subscriptionName(@Nullable String name) {
        return new SubscriptionName(requireNonNullElse(clientId, ""), requireNonNullElse(name, ""));
    }

    SubscriptionTerms plainTerms(boolean noLocal) {
        return SubscriptionTerms.plain(excludedOrigin(noLocal));
    }

    SubscriptionTerms durableTerms(@Nullable String name, boolean noLocal) throws JMSException {
        if (clientId == null) {
            throw Errors.illegalState(
                    "An unshared durable subscription needs a client ID. Set one, or share the subscription.");
        }
        return new SubscriptionTerms(subscriptionName(name), true, false, excludedOrigin(noLocal));
    }

    SubscriptionTerms sharedTerms(@Nullable String name, boolean durable) {
        return new SubscriptionTerms(subscriptionName(name), durable, true, SubscriptionTerms.NO_ORIGIN);
    }

    private long excludedOrigin(boolean noLocal) {
        return noLocal ? origin : SubscriptionTerms.NO_ORIGIN;
    }

    private void adopt(String id) {
        clientId = id;
        origin = SubscriptionTerms.originOf(id);
        fixed = true;
    }
}
