package io.ferrymq.server;

import io.ferrymq.broker.Broker;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.support.DaemonThreads;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** What a listener's connections share, and the limits on how many there are. The monitor guards the counts. */
final class Reception {
    /** Bounds what one address can make the broker hold without logging in. Others try again in a moment. */
    private static final int MOST_STRANGERS_PER_ADDRESS = 128;

    private static final int MOST_STRANGERS = 1024;

    final Broker broker;
    final Logins logins;
    final Registry registry = new Registry();

    private final int maxConnections;
    private final FragmentBudget fragments =
            new FragmentBudget(Runtime.getRuntime().maxMemory() / 8);
    private final ExecutorService syncing;
    private final Map<EventLoop, Confirmer> confirmers = new ConcurrentHashMap<>();
    private final Map<InetAddress, Integer> strangersByAddress = new HashMap<>();
    private int strangers;
    private int connections;

    Reception(Broker broker, int maxConnections, DaemonThreads threads) {
        this.broker = broker;
        this.maxConnections = maxConnections;
        logins = new Logins(broker.users(), threads);
        syncing = Executors.newCachedThreadPool(threads);
    }

    void receive(Channel channel) {
        InetAddress address = ((InetSocketAddress) channel.remoteAddress()).getAddress();
        Peer peer = new Peer(channel);
        if (admitStranger(address)) {
            FrameDecoder decoder = new FrameDecoder(peer, fragments);
            channel.pipeline().addLast(decoder, new Doorman(this, peer, address, decoder));
        } else {
            peer.close();
        }
    }

    synchronized void strangerLeft(InetAddress address) {
        strangers--;
        strangersByAddress.computeIfPresent(address, (unused, count) -> count == 1 ? null : count - 1);
    }

    synchronized void admitConnection() throws BrokerException {
        if (connections == maxConnections) {
            throw new BrokerException(
                    BrokerException.Reason.LIMIT,
                    "the broker has its maxConnections of " + maxConnections + " already");
        }
        connections++;
    }

    synchronized void connectionLeft() {
        connections--;
    }

    Confirmer confirmerOf(EventLoop loop) {
        return confirmers.computeIfAbsent(loop, unused -> new Confirmer(loop, syncing));
    }

    void close() {
        logins.close();
        syncing.shutdown();
    }

    private synchronized boolean admitStranger(InetAddress address) {
        if (strangers == MOST_STRANGERS || strangersByAddress.getOrDefault(address, 0) == MOST_STRANGERS_PER_ADDRESS) {
            return false;
        }
        strangers++;
        strangersByAddress.merge(address, 1, Integer::sum);
        return true;
    }
}
