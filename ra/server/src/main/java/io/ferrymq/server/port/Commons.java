package io.ferrymq.server.port;

import io.ferrymq.broker.Broker;
import io.ferrymq.broker.Confirmer;
import io.ferrymq.broker.ServedLink;
import io.ferrymq.broker.access.Permissions;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.support.DaemonThreads;
import io.ferrymq.protocol.wire.HostAndPort;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import java.io.Closeable;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * What all of a broker's ports share, so that a second port buys no more guesses, connections or memory. It closes
 * after them. The monitor guards the count.
 */
public final class Commons implements Closeable {
    private static final int MOST_OF_A_KIND = 50_000;
    private static final int MOST_SELECTOR_CHARACTERS = 2_000_000;

    public final Broker broker;
    public final Logins logins;
    public final Strangers strangers = new Strangers();
    public final FragmentBudget fragments =
            new FragmentBudget(Runtime.getRuntime().maxMemory() / 8);

    /** For large messages that clients have yet to read. */
    public final FragmentBudget unread = new FragmentBudget(Runtime.getRuntime().maxMemory() / 8);

    private final DaemonThreads threads = new DaemonThreads("ferry-server");

    /** For whatever waits for the disk. */
    public final ExecutorService syncing = Executors.newCachedThreadPool(threads);

    private final Map<EventLoop, Confirmer> confirmers = new ConcurrentHashMap<>();
    private final int maxConnections;
    private int connections;

    public Commons(Broker broker, int maxConnections) {
        this.broker = broker;
        this.maxConnections = maxConnections;
        logins = new Logins(broker.users());
    }

    /** Refuses one more consumer, temporary destination or the like to a connection that has this many. */
    public static void checkRoom(int count, String kind) throws BrokerException {
        if (count >= MOST_OF_A_KIND) {
            throw new BrokerException(
                    BrokerException.Reason.LIMIT,
                    "A connection may have " + MOST_OF_A_KIND + " " + kind
                            + ". Give up those that are no longer needed.");
        }
    }

    /** Refuses a consumer that would bring its connection's selectors to this length. */
    public static void checkSelectors(long characters) throws BrokerException {
        if (characters > MOST_SELECTOR_CHARACTERS) {
            throw new BrokerException(
                    BrokerException.Reason.LIMIT,
                    "A connection's selectors may have " + MOST_SELECTOR_CHARACTERS + " characters in all.");
        }
    }

    /** Counts a connection that has logged in against {@code maxConnections}, until it closes. */
    public synchronized void admit(Channel connection) throws BrokerException {
        if (connections == maxConnections) {
            throw new BrokerException(
                    BrokerException.Reason.LIMIT,
                    "the broker has its maxConnections of " + maxConnections + " already");
        }
        connections++;
        connection.closeFuture().addListener(closed -> connectionLeft());
    }

    /**
     * Admits the connection, and opens its link to the broker.
     *
     * @param remark follows the client's address wherever operators see it
     */
    public ServedLink serve(Channel connection, Permissions permissions, UUID link, String remark)
            throws BrokerException {
        admit(connection);
        InetSocketAddress client = (InetSocketAddress) connection.remoteAddress();
        return broker.serve(
                permissions, link, new HostAndPort(client.getAddress().getHostAddress(), client.getPort()) + remark);
    }

    public Confirmer confirmerOf(EventLoop loop) {
        return confirmers.computeIfAbsent(loop, unused -> new Confirmer(loop, syncing, broker.isReplicated()));
    }

    @Override
    public void close() {
        logins.close();
        syncing.shutdown();
        threads.join();
    }

    private synchronized void connectionLeft() {
        connections--;
    }
}
