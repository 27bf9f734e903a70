package io.ferrymq.protocol.wire;

import io.ferrymq.protocol.message.ByteWriter;
import java.nio.ByteBuffer;

/**
 * Names a delivery or a staged message. It says which connection that belongs to, because an XA branch may draw on
 * several and end on any of them.
 *
 * @param connection the token that the broker's {@link Welcome} gave
 */
public record Ref(long connection, long id) {

    static Ref read(ByteBuffer in) {
        return new Ref(in.getLong(), in.getLong());
    }

    void write(ByteWriter out) {
        out.putLong(connection).putLong(id);
    }
}
