package io.ferrymq.jms;

import jakarta.jms.JMSException;

/** Something that a connection starts, stops and closes along with itself. */
interface Child {

    /** The connection has started, or has failed; either way, whoever waits should look again. */
    void wake();

    /** The connection has stopped. Returns once no delivery is under way. */
    void pause();

    /** Tells whether the caller is one of this child's message listeners. */
    boolean isListenerThread();

    /** Tells whether the caller is one of this child's completion listeners. */
    boolean isCompletionThread();

    void close() throws JMSException;
}
