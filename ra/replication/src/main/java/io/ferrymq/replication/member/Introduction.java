package io.ferrymq.replication.member;

import io.ferrymq.protocol.admin.NodeInfo;
import io.ferrymq.replication.peer.Payloads;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.UUID;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * What a node says of itself.
 *
 * @param cluster null if it belongs to none yet
 * @param hasOwnData whether it belongs to none, and holds what a single broker has left
 * @param peers its setting of that name
 */
public record Introduction(
        String name, String incarnation, @Nullable UUID cluster, boolean hasOwnData, String peers, NodeInfo.Role role) {

    static Introduction decode(ByteString bytes) throws IOException {
        DataInputStream in = Payloads.open(bytes);
        return new Introduction(
                in.readUTF(),
                in.readUTF(),
                in.readBoolean() ? UUID.fromString(in.readUTF()) : null,
                in.readBoolean(),
                in.readUTF(),
                NodeInfo.Role.valueOf(in.readUTF()));
    }

    public ByteString encode() throws IOException {
        return Payloads.of(out -> {
            out.writeUTF(name);
            out.writeUTF(incarnation);
            out.writeBoolean(cluster != null);
            if (cluster != null) {
                out.writeUTF(cluster.toString());
            }
            out.writeBoolean(hasOwnData);
            out.writeUTF(peers);
            out.writeUTF(role.name());
        });
    }
}
