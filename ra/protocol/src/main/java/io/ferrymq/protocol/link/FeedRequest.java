package io.ferrymq.protocol.link;

import io.ferrymq.protocol.message.Address;

/**
 * What a consumer wants.
 *
 * @param selector empty for all messages
 * @param subscription ignored for a queue
 * @param automatic whether it acknowledges without a transaction or the application's doing; if its connection is lost,
 *     non-persistent messages that it may have seen are then dropped, since they must not come twice
 */
public record FeedRequest(
        Address source,
        String selector,
        SubscriptionTerms subscription,
        RetryPolicy retries,
        Ordering ordering,
        boolean automatic) {}
