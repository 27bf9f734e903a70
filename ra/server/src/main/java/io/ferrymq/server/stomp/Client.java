package io.ferrymq.server.stomp;

import io.ferrymq.broker.ServedLink;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.netty.channel.Channel;
import java.util.UUID;

/**
 * A client that has logged in, and the ways to it and to the broker.
 *
 * @param clientId empty if it gave none
 */
record Client(
        Channel channel,
        Version version,
        String clientId,
        UUID session,
        ServedLink served,
        Outlet outlet,
        Receipts receipts) {
    Link link() {
        return served.link();
    }

    /** Returns what marks its messages, for subscriptions that want no local ones. */
    long origin() {
        return clientId.isEmpty() ? session.getLeastSignificantBits() : SubscriptionTerms.originOf(clientId);
    }
}
