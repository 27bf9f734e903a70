package io.ferrymq.protocol.link;

import io.ferrymq.protocol.message.EncodedMessage;

/**
 * A message that a consumer has taken.
 *
 * @param count the value of {@code JMSXDeliveryCount}
 */
public record Delivery(EncodedMessage message, int count, Receipt receipt) {}
