package io.ferrymq.server.bridge.foreign;

import io.ferrymq.protocol.link.UnitOfWork;

/** How one run's batches change hands between the other provider's session and this broker. */
public interface Handover extends AutoCloseable {
    /** Finishes what earlier runs left in doubt, or throws. It is called between batches. */
    void recover() throws Exception;

    /** What the session sends and receives from now on belongs to one batch. */
    void begin() throws Exception;

    /**
     * Commits the session's work and this broker's. After a failure, the run must end.
     *
     * @throws BrokerException if it is this broker that refused
     */
    void commit(UnitOfWork local) throws Exception;

    /** Ends a batch that has no messages. */
    void rollback() throws Exception;

    @Override
    void close();
}
