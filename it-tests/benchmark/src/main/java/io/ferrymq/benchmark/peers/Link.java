package io.ferrymq.benchmark.peers;

/** How clients reach their broker. */
public enum Link {
    TCP,
    TLS,
    /** The broker is in the clients' JVM. */
    EMBEDDED
}
