package io.ferrymq.protocol.link;

import io.ferrymq.protocol.support.Text;

/**
 * Names a durable or shared subscription.
 *
 * @param clientId empty if there is none
 */
public record SubscriptionName(String clientId, String name) {

    @Override
    public String toString() {
        return Text.quote(name) + (clientId.isEmpty() ? "" : " of client " + Text.quote(clientId));
    }
}
