package io.ferrymq.server.port;

import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;

/** Counts a listener's connections that are not logged in. The monitor guards the counts. */
public final class Strangers {
    /** Bounds what one address can make the broker hold without logging in. Others try again in a moment. */
    private static final int MOST_PER_ADDRESS = 128;

    private static final int MOST = 1024;

    private final Map<InetAddress, Integer> byAddress = new HashMap<>();
    private int all;

    /** Counts one more, unless there are too many. */
    public synchronized boolean admit(InetAddress address) {
        if (all == MOST || byAddress.getOrDefault(address, 0) == MOST_PER_ADDRESS) {
            return false;
        }
        all++;
        byAddress.merge(address, 1, Integer::sum);
        return true;
    }

    public synchronized void left(InetAddress address) {
        all--;
        byAddress.computeIfPresent(address, (unused, count) -> count == 1 ? null : count - 1);
    }
}
