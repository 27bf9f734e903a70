package io.ferrymq.protocol.link;

import io.ferrymq.protocol.message.EncodedMessage;

/**
 * A message that a consumer has taken.
 *
 * @param count its deliveries from this backlog, of which {@link EncodedMessage#deliveryCount} makes
 *     {@code JMSXDeliveryCount}
 */
public record Delivery(EncodedMessage message, int count, Receipt receipt) {}
