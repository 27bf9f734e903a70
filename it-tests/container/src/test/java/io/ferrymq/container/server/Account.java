package io.ferrymq.container.server;

/** The remote broker's users. This class is deployed with applications. */
public enum Account {
    /** May use every destination. */
    ADAPTER,
    /** May only send to the queue of its own name, which shows who a connection has signed on as. */
    CONTAINER,
    /** As {@link #CONTAINER}. */
    APPLICATION;

    public String user() {
        return name();
    }

    public String password() {
        return "secret-of-" + name();
    }
}
