package io.ferrymq.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;

/** The only address that servers bind here, and its ports. */
public final class Loopback {
    public static final String ADDRESS = "127.0.0.1";

    private static final Socket NEVER_LISTENING = new Socket();

    private Loopback() {}

    public static URI http(int port) {
        return URI.create("http://" + ADDRESS + ":" + port);
    }

    /** A port that refuses every connection for as long as this JVM runs. */
    static synchronized int deadPort() {
        try {
            if (!NEVER_LISTENING.isBound()) {
                NEVER_LISTENING.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            }
            return NEVER_LISTENING.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A port on which nothing listened a moment ago. */
    public static int freePort() {
        try {
            return bindAndRelease(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Throws, with the reason, unless a server could listen on the port now. */
    public static void requireFree(int port) {
        try {
            bindAndRelease(port);
        } catch (IOException e) {
            throw new PayaraException("Cannot listen on " + ADDRESS + ":" + port + ": " + e.getMessage(), e);
        }
    }

    private static int bindAndRelease(int port) throws IOException {
        try (var socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return socket.getLocalPort();
        }
    }
}
