package io.ferrymq.protocol.link;

import org.jspecify.annotations.Nullable;

/** One consumer's supply of messages. Thread-safe. */
public interface Feed {

    /** Takes a message that is at hand, or returns null. It never takes long, and it may end a watch. */
    @Nullable
    Delivery poll() throws BrokerException;

    /** Takes the next message, and returns null only if the broker has none, or the feed is closed. It ends any watch. */
    @Nullable
    Delivery fetch() throws BrokerException;

    /**
     * Makes the feed's {@code onReady} run once when it is worth polling, which may be at once. The broker may set a
     * message aside for a watching feed, so its owner must then poll or stop watching.
     */
    void watch() throws BrokerException;

    /** The same, for an owner who calls {@link #linger} next. */
    default void watchInPerson() throws BrokerException {
        watch();
    }

    /**
     * Lends the caller's thread to the link for a moment, if that ends the watch sooner than being woken would. It ignores
     * interrupts, and the watch goes on if it returns early.
     */
    default void linger(long timeoutNanos) {}

    /** Leaves to other consumers whatever was set aside for this one. */
    void stopWatching();

    /** Stops consuming. Receipts that were handed out stay valid. */
    void close();
}
