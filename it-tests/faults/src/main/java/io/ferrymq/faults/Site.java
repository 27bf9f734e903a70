package io.ferrymq.faults;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Where a node runs. Its ports for clients, for HTTP and for its peers follow each other.
 *
 * @param launcher a command that runs another there, or nothing
 */
public record Site(String name, String host, int port, List<String> launcher) {
    private static final int PORTS = 3;

    /** A site's ports look free until its node starts, which is after the others have chosen theirs. */
    private static final Set<Integer> GIVEN_OUT = ConcurrentHashMap.newKeySet();

    /** A node binds its ports anew whenever its role changes, so they lie below those that the system hands out. */
    public static Site onLoopback(String name) {
        while (true) {
            int port = PORTS * ThreadLocalRandom.current().nextInt(7_000, 10_000);
            if (GIVEN_OUT.add(port) && isFree(port) && isFree(port + 1) && isFree(port + 2)) {
                return new Site(name, "127.0.0.1", port, List.of());
            }
        }
    }

    public String listen() {
        return host + ":" + port;
    }

    public String http() {
        return host + ":" + (port + 1);
    }

    /** Returns it as {@code peers} names it. */
    public String peer() {
        return name + "=" + host + ":" + (port + 2);
    }

    private static boolean isFree(int port) {
        try (ServerSocket unused = new ServerSocket(port, 0, InetAddress.getLoopbackAddress())) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
