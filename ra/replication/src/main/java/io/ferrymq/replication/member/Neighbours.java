package io.ferrymq.replication.member;

import io.ferrymq.protocol.support.DaemonThreads;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.replication.peer.Call;
import io.ferrymq.replication.peer.PeerCaller;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * Keeps asking the other nodes who they are. That also keeps a connection to each ready for an election. The monitor guards
 * whom it asks.
 */
public final class Neighbours implements AutoCloseable {
    private static final Logger LOG = System.getLogger(Neighbours.class.getName());
    private static final long PAUSE_MILLIS = 500;
    private static final int MOST_PROBLEMS_LOGGED = 10;

    /** The latest answer, or why there was none. */
    record Sighting(@Nullable Introduction introduction, String problem) {
        static final Sighting NOT_YET = new Sighting(null, "it has not answered yet");
    }

    private final PeerCaller caller;
    private final DaemonThreads threads = new DaemonThreads("ferry-neighbours");
    private final ScheduledExecutorService timer = threads.newTimer(Peer.MOST);
    private final Map<Peer, Future<?>> watched = new HashMap<>();
    private final Map<Peer, Sighting> sightings = new ConcurrentHashMap<>();

    public Neighbours(PeerCaller caller) {
        this.caller = caller;
    }

    /** From now on, asks these and no others. */
    public synchronized void watch(Collection<Peer> peers) {
        watched.forEach((peer, asking) -> {
            if (!peers.contains(peer)) {
                asking.cancel(false);
                sightings.remove(peer);
            }
        });
        watched.keySet().retainAll(peers);
        for (Peer peer : peers) {
            watched.computeIfAbsent(
                    peer,
                    unused -> timer.scheduleWithFixedDelay(new Lookout(peer), 0, PAUSE_MILLIS, TimeUnit.MILLISECONDS));
        }
    }

    Sighting lastSightingOf(Peer peer) {
        return sightings.getOrDefault(peer, Sighting.NOT_YET);
    }

    Introduction ask(Peer peer) throws IOException {
        Introduction answer =
                Introduction.decode(caller.call(peer.address(), PeerCaller.ANYONE, Call.INTRODUCE, ByteString.EMPTY));
        if (!answer.name().equals(peer.name())) {
            throw new IOException("the node there is " + Text.quote(answer.name()));
        }
        return answer;
    }

    @Override
    public void close() {
        timer.shutdownNow();
        threads.join();
    }

    /** Asks one node, and logs each problem once until it answers again. Owned by the timer, one run at a time. */
    private final class Lookout implements Runnable {
        private final Peer peer;
        private final Set<String> logged = new HashSet<>();

        Lookout(Peer peer) {
            this.peer = peer;
        }

        @Override
        public void run() {
            try {
                sightings.put(peer, new Sighting(ask(peer), ""));
                if (!logged.isEmpty()) {
                    logged.clear();
                    LOG.log(Level.INFO, () -> "Node " + peer.name() + " answers.");
                }
            } catch (IOException | RuntimeException e) {
                String problem = Text.oneLine(String.valueOf(e.getMessage()), 300);
                sightings.put(peer, new Sighting(null, problem));
                if (logged.size() < MOST_PROBLEMS_LOGGED && logged.add(problem) && !timer.isShutdown()) {
                    LOG.log(
                            Level.WARNING,
                            () -> "Cannot reach node " + peer.name() + " at " + peer.address() + " (" + problem
                                    + "). Check that it runs, and the nodes' peers, peerUser and certificates.");
                }
            }
        }
    }
}
