package io.ferrymq.protocol.wire;

import io.ferrymq.protocol.message.ByteWriter;
import java.nio.ByteBuffer;

/**
 * A command on its way to the broker: {@code | command code: 1 | number: 8 | the command's fields |}.
 *
 * @param number rises over all of a link's connections, and comes back in the reply; {@link #NO_REPLY} asks for none
 */
public record Request(long number, Command command) {
    public static final long NO_REPLY = 0;

    public static Request decode(ByteBuffer body) throws ProtocolException {
        return ProtocolException.decoding(body, in -> {
            Command.Type type = Command.Type.of(in.get());
            return new Request(in.getLong(), type.read(in));
        });
    }

    public void write(ByteWriter out) {
        command.write(out.putByte(command.type().code).putLong(number));
    }
}
