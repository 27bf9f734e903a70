package io.ferrymq.bridges;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** A broker in a process of its own, on a loopback port that it keeps over restarts. Used by the test's thread. */
interface Side extends AutoCloseable {
    /** Returns once it takes connections. */
    void start() throws IOException;

    /** Is {@code kill -9}. */
    void kill();

    int port();

    Connection connect() throws JMSException;

    /** Returns the lines of a bridge to this broker by way of that port, without {@code bridge.NAME.}. */
    List<String> bridgeLines(int port);

    String output() throws IOException;

    @Override
    default void close() {
        kill();
    }

    static Side named(String name, Path directory) throws IOException {
        return name.equals("ferry")
                ? new FerrySide(directory, List.of())
                : new PeerSide(Peer.valueOf(name.toUpperCase(Locale.ROOT)), directory);
    }
}
