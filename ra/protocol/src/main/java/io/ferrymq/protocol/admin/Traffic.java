package io.ferrymq.protocol.admin;

/**
 * What has passed through since the broker started. A topic's message counts once for each subscription that it reaches.
 *
 * @param in the messages that arrived, moved ones too
 * @param out those that consumers acknowledged
 * @param dropped those that a policy dropped, as the oldest at its limit
 * @param removed those that an operator purged, moved away or deleted
 * @param inPerSecond over the last five to ten seconds, as is {@code outPerSecond}
 */
public record Traffic(
        long in,
        long out,
        long expired,
        long deadLettered,
        long dropped,
        long removed,
        double inPerSecond,
        double outPerSecond) {}
