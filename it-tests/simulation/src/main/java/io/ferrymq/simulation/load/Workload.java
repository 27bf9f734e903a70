package io.ferrymq.simulation.load;

import io.ferrymq.protocol.link.BrokerException;

/** What the clients of one run do. */
public interface Workload {
    /** Connects all to a broker that has just started. */
    void connect() throws BrokerException;

    void act() throws BrokerException;

    /** Lets every client hear the outcomes that a broker gives it, even one that has failed. */
    void awaitAll() throws BrokerException;

    /** Is called just before the broker is stopped under its clients. */
    default void expectStop() {}

    /** Closes the clients, commits the branches, and consumes all that is left. */
    void drain() throws BrokerException;
}
