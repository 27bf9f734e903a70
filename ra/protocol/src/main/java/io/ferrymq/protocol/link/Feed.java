package io.ferrymq.protocol.link;

import org.jspecify.annotations.Nullable;

/** One consumer's supply of messages. Thread-safe. */
public interface Feed {

    /**
     * Takes the next message, or returns null if there is none or the feed is closed.
     *
     * @param thenWait whether, after a null, the feed's {@code onReady} should run once when it is worth polling again.
     *     The broker may set a message aside for a waiting feed, so its owner must poll again or stop waiting.
     */
    @Nullable
    Delivery poll(boolean thenWait) throws BrokerException;

    /** Leaves to other consumers whatever was set aside for this one. */
    void stopWaiting();

    /** Stops consuming. Receipts that were handed out stay valid. */
    void close();
}
