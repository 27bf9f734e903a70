package io.ferrymq.protocol.wire;

import io.ferrymq.protocol.link.SizeLimit;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.Values;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;

/**
 * The result of a {@link Command.Hello}.
 *
 * @param token names this connection in a {@link Ref}
 * @param applied the numbers of the link's earlier requests that took effect, and that it has not told the broker to
 *     forget. No other earlier request took effect, or ever will.
 */
public record Welcome(UUID storeId, long token, SizeLimit limit, List<Long> applied, boolean replicated) {
    /** A cluster has a new leader within seconds, so its clients must notice as soon that the old one is gone. */
    private static final int LONGEST_HEARTBEAT_OF_A_LEADER_MILLIS = 500;

    public static Welcome read(ByteBuffer in) {
        return new Welcome(
                Values.readUuid(in),
                in.getLong(),
                new SizeLimit(in.getInt()),
                Fields.readList(in, ByteBuffer::getLong),
                in.get() != 0);
    }

    public void write(ByteWriter out) {
        out.putUuid(storeId).putLong(token).putInt(limit.maxMessageBytes());
        Fields.writeList(out, applied, (number, to) -> to.putLong(number));
        out.putBoolean(replicated);
    }

    /** Returns the time between the broker's heartbeats. The client's own keep the time that it asked for. */
    public int brokersHeartbeatMillis(int askedMillis) {
        return replicated ? Math.min(askedMillis, LONGEST_HEARTBEAT_OF_A_LEADER_MILLIS) : askedMillis;
    }
}
