package io.ferrymq.replication.raft;

import io.ferrymq.protocol.wire.HostAndPort;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;

/**
 * One voter, as Raft knows it. A node that has lost its disk has forgotten how it voted and what it confirmed, so it must
 * not pass for the same voter: each data directory has an incarnation of its own.
 */
public record Member(String name, String incarnation, HostAndPort address) {
    private static final char SEPARATOR = '~';

    static Member of(RaftPeer peer) {
        String id = peer.getId().toString();
        int separator = id.indexOf(SEPARATOR);
        return new Member(
                id.substring(0, separator), id.substring(separator + 1), HostAndPort.parse(peer.getAddress()));
    }

    public String id() {
        return name + SEPARATOR + incarnation;
    }

    RaftPeerId peerId() {
        return RaftPeerId.valueOf(id());
    }

    RaftPeer toPeer() {
        return RaftPeer.newBuilder()
                .setId(peerId())
                .setAddress(address.toString())
                .build();
    }
}
