package io.ferrymq.broker.backlog;

import io.ferrymq.broker.names.Names;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;

/** What a backlog belongs to: a queue or a subscription. */
public interface Identity {

    /** Names it for operators. */
    BacklogId id();

    /** Returns a subscription's selector, or an empty text. */
    default String selectorText() {
        return "";
    }

    /** Tells whether a subscription would take the message if it were published to its topic now. */
    default boolean wants(EncodedMessage message) {
        return true;
    }

    /** Returns the queue, or the topic or pattern that is subscribed to. */
    Address source();

    /** Names the owner for a dead letter: {@code orders}, or {@code prices.audit} for a subscription to a topic. */
    String name();

    default boolean holdsDeadLetters() {
        return source().kind() == Address.Kind.QUEUE && Names.isOfDeadLetterQueue(name());
    }

    /** A temporary destination needs no permission, so nothing lasting may come of it. */
    default boolean hasDeadLetterQueue() {
        return !source().isTemporary() && !Names.isOfDeadLetterQueue(name());
    }

    /** Tells whether it may have the dead letter of a plain subscription of its name that has ended. */
    default boolean mayInherit(QueuedMessage letter) {
        return false;
    }

    /** Tells whether persistent messages outlast a restart here. */
    boolean isDurable();

    /** Returns the key of a durable owner's entry in the store, which this may have to write first. */
    long entryKey();
}
