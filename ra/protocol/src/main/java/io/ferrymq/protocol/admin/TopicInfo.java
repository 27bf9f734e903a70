package io.ferrymq.protocol.admin;

/**
 * A topic or pattern, with sums over the subscriptions to exactly that name.
 *
 * @param created whether an operator made it, so that it stays without subscriptions
 */
public record TopicInfo(String name, boolean created, int subscriptions, int consumers, long depth) {}
