package io.ferrymq.protocol.wire;

import io.ferrymq.protocol.forwarding.Position;
import io.ferrymq.protocol.forwarding.RouteTarget;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.Values;
import java.nio.ByteBuffer;
import java.util.UUID;

/** The result of a {@link Command.ClaimTarget}: see {@link RouteTarget}. */
public record Standing(UUID site, Position position) {
    public static Standing read(ByteBuffer in) {
        return new Standing(Values.readUuid(in), Position.read(in));
    }

    public void write(ByteWriter out) {
        position.write(out.putUuid(site));
    }
}
