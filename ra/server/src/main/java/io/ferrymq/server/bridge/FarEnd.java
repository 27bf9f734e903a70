package io.ferrymq.server.bridge;

import io.ferrymq.protocol.link.Link;

/** The other side of one bridge, for as long as the broker runs. Thread-safe. */
public interface FarEnd extends AutoCloseable {
    /** Says where it is, for operators, with no secret. */
    String location();

    /**
     * Returns at once, with nothing connected or started yet. A route has one run at a time.
     *
     * @param local a new link to this broker with every right, which is closed for the run when it has ended
     */
    Run newRun(Route route, Link local, RunReport report);

    /** Called when all of its runs have ended. */
    @Override
    default void close() {}
}
