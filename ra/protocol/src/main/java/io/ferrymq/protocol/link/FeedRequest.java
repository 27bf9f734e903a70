package io.ferrymq.protocol.link;

import io.ferrymq.protocol.message.Address;

/**
 * What a consumer wants.
 *
 * @param selector empty for all messages
 * @param subscription ignored for a queue
 */
public record FeedRequest(Address source, String selector, SubscriptionTerms subscription, RetryPolicy retries) {}
