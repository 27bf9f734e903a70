package io.ferrymq.server;

import io.ferrymq.broker.Broker;
import io.ferrymq.broker.Confirmer;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.support.DaemonThreads;
import io.ferrymq.server.port.Logins;
import io.ferrymq.server.port.Strangers;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** What a listener's connections share, and the limits on how many there are. The monitor guards the count. */
final class Reception {
    final Broker broker;
    final Logins logins;
    final Registry registry = new Registry();
    final Strangers strangers = new Strangers();

    /** For whatever waits for the disk. */
    final ExecutorService syncing;

    private final int maxConnections;
    private final FragmentBudget fragments =
            new FragmentBudget(Runtime.getRuntime().maxMemory() / 8);
    private final Map<EventLoop, Confirmer> confirmers = new ConcurrentHashMap<>();
    private int connections;

    Reception(Broker broker, Logins logins, int maxConnections, DaemonThreads threads) {
        this.broker = broker;
        this.maxConnections = maxConnections;
        this.logins = logins;
        syncing = Executors.newCachedThreadPool(threads);
    }

    void receive(Channel channel) {
        InetAddress address = ((InetSocketAddress) channel.remoteAddress()).getAddress();
        Peer peer = new Peer(channel);
        if (strangers.admit(address)) {
            FrameDecoder decoder = new FrameDecoder(peer, fragments);
            channel.pipeline().addLast(decoder, new Doorman(this, peer, address, decoder));
        } else {
            peer.close();
        }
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
        syncing.shutdown();
    }
}
