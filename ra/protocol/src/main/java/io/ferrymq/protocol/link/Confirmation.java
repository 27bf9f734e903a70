package io.ferrymq.protocol.link;

/**
 * An operation that the broker has accepted, in the order of the calls, and that may not be on disk yet. Somebody must wait for it.
 */
public interface Confirmation {
    Confirmation DONE = () -> {};

    /** Returns once the operation is durable and has taken effect. An interrupt does not end the wait. */
    void await() throws BrokerException;
}
