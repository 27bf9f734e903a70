package io.ferrymq.server.http;

import io.ferrymq.server.port.Loops;
import io.ferrymq.server.port.Strangers;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.util.AttributeKey;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Limits the connections that the broker does not count as its own. An HTTP client does not try again by itself, so one
 * that finds no place waits for one, and nothing is read from it meanwhile. The monitor guards the places.
 */
public final class Lobby {
    private static final int MOST_WAITING = 1024;
    private static final AttributeKey<Lobby> LOBBY = AttributeKey.valueOf("lobby");

    private final Strangers places = new Strangers();
    private final Map<Channel, InetAddress> placed = new HashMap<>();

    /** Oldest first. */
    private final Map<Channel, InetAddress> waiting = new LinkedHashMap<>();

    Lobby() {}

    /** Frees the place of a connection that now counts against {@code maxConnections}. */
    public static void leave(Channel connection) {
        Lobby lobby = connection.attr(LOBBY).getAndSet(null);
        if (lobby != null) {
            lobby.remove(connection);
        }
    }

    /** Runs on the connection's loop, before its first read. Returns false if it cannot even wait. */
    synchronized boolean enter(Channel connection, InetAddress address) {
        if (places.admit(address)) {
            placed.put(connection, address);
        } else if (waiting.size() < MOST_WAITING) {
            waiting.put(connection, address);
            connection.pipeline().addFirst(new Gate());
        } else {
            return false;
        }
        connection.attr(LOBBY).set(this);
        connection.closeFuture().addListener(closed -> leave(connection));
        return true;
    }

    private synchronized void remove(Channel connection) {
        waiting.remove(connection);
        InetAddress address = placed.remove(connection);
        if (address == null) {
            return;
        }
        places.left(address);
        Channel next = placeNext();
        if (next != null) {
            Loops.later(next, () -> open(next));
        }
    }

    private @Nullable Channel placeNext() {
        for (Map.Entry<Channel, InetAddress> next : waiting.entrySet()) {
            if (places.admit(next.getValue())) {
                Channel connection = next.getKey();
                placed.put(connection, waiting.remove(connection));
                return connection;
            }
        }
        return null;
    }

    private static void open(Channel connection) {
        if (connection.isOpen()) {
            connection.pipeline().remove(Gate.class);
            connection.read();
        }
    }

    /** Stands before TLS, which would read for its handshake whatever the channel's settings say. */
    private static final class Gate extends ChannelOutboundHandlerAdapter {
        @Override
        public void read(ChannelHandlerContext context) {}
    }
}
