package io.ferrymq.container.server;

/** A server in a process of its own, with XA recovery on and {@link Postgres} as its database. */
public interface ManagedServer extends Server {

    /** Ends the process as {@code kill -9} does, if it still runs, and starts it again with all that was deployed. */
    void killAndRestart();

    /** Makes recovery forget the resources of earlier tests. Only for when no transaction is in doubt. */
    default void forgetPastResources() {}
}
