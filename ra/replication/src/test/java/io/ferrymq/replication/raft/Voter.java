package io.ferrymq.replication.raft;

import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.broker.embedded.ThreadScheduler;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.wire.HostAndPort;
import io.ferrymq.replication.peer.Call;
import io.ferrymq.replication.peer.PeerCaller;
import io.ferrymq.replication.peer.PeerPort;
import io.ferrymq.replication.replica.Replica;
import io.ferrymq.server.port.Logins;
import io.ferrymq.server.port.PortSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;

/** A real {@link Consensus} on a loopback port, whose calls a test can meddle with. */
final class Voter implements AutoCloseable, RaftEvents {
    final Member member;
    final Replica replica;
    volatile Consensus consensus;
    volatile PeerPort.Handler handler = (call, unused, payload) -> answer(call, payload);

    private final UUID cluster;
    private final Path folder;
    private final ThreadScheduler scheduler = new ThreadScheduler();
    private final PeerCaller caller = new PeerCaller(null, Credentials.NONE);
    private final Logins logins;
    private final PeerPort port;

    Voter(Path root, String name, UUID cluster) throws IOException {
        this.cluster = cluster;
        folder = Files.createDirectories(root.resolve(name).resolve("cluster"));
        member = new Member(name, "1", HostAndPort.parse("127.0.0.1:" + freePort()));
        replica = new Replica(root.resolve(name), folder.resolve("checkpoint"), scheduler, this::failed);
        logins = new Logins(EmbeddedBroker.usersOf(root, Settings.NONE));
        port = new PeerPort(
                new PortSettings("peers", member.address(), member.address().resolve(), null, false), logins);
        port.start((call, to, payload) -> handler.answer(call, to, payload));
    }

    /** Starts Ratis, or starts it again. */
    void start(boolean founder) throws IOException {
        if (consensus != null) {
            consensus.close();
        }
        consensus = new Consensus(member, cluster, founder, folder, replica, caller, this);
    }

    ByteString answer(Call call, ByteString payload) throws IOException {
        return consensus.answer(call, payload);
    }

    void refuse(Call... calls) {
        handler = (call, unused, payload) -> {
            if (List.of(calls).contains(call)) {
                throw new IOException("lost");
            }
            return answer(call, payload);
        };
    }

    @Override
    public void changed() {}

    @Override
    public void deposed() {}

    @Override
    public void failed(IOException cause) {
        throw new AssertionError(cause);
    }

    @Override
    public void close() throws IOException {
        try (scheduler;
                replica;
                caller;
                logins;
                port) {
            consensus.close();
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        }
    }
}
