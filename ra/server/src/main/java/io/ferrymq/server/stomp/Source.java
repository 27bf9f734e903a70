package io.ferrymq.server.stomp;

import io.ferrymq.protocol.link.BrokerException;

/** What a SUBSCRIBE opens. */
interface Source {
    /** Lets it deliver. */
    void start();

    /** Says that the client has room for more. */
    void wake();

    /** Delivers no more, for a link that is about to close. */
    void stop();

    /** Delivers no more, and gives up what it has in the broker. */
    void close() throws BrokerException;
}
