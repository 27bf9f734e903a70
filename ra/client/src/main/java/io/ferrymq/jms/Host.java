package io.ferrymq.jms;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.jms.channel.Transaction;
import jakarta.jms.JMSException;
import org.jspecify.annotations.Nullable;

/** What a connection runs on: a channel of its own, or an application server's pool, transactions and rules. */
public interface Host {

    Channel channel();

    /** Comes before each send and each receive. A server may have to be asked for the caller's transaction. */
    default void joinTransaction() throws JMSException {}

    /** Returns the server's transaction that all work belongs to now, or null if there is none. */
    @Nullable
    Transaction transaction();

    /** Tells whether Jakarta EE's rules for web and EJB containers apply. */
    boolean isContainer();

    /** Called once, when the connection has closed. */
    void connectionClosed();
}
