package io.ferrymq.jms;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.jms.channel.Transaction;
import org.jspecify.annotations.Nullable;

/** What a connection runs on: a channel of its own, or an application server's pool, transactions and rules. */
public interface Host {

    /** Returns the channel to use now. A server may move a connection from one pooled channel to another. */
    Channel channel();

    /** Returns the server's transaction that all work belongs to now, or null if there is none. */
    @Nullable
    Transaction transaction();

    /** Tells whether Jakarta EE's rules for web and EJB containers apply. */
    boolean isContainer();

    /** Called once, when the connection has closed. */
    void connectionClosed();
}
