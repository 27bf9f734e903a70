package io.ferrymq.broker.backlog;

import io.ferrymq.protocol.message.Address;

/** What a backlog belongs to: a queue or a subscription. */
public interface Identity {

    /** Returns the queue, or the topic or pattern that is subscribed to. */
    Address source();

    /** Names the owner for a dead letter: {@code orders}, or {@code prices.audit} for a subscription to a topic. */
    String name();

    /** Tells whether persistent messages outlast a restart here. */
    boolean isDurable();

    /** Returns the key of a durable owner's entry in the store, which this may have to write first. */
    long entryKey();
}
