package io.ferrymq.protocol.wire;

import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Values;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A {@link UnitOfWork} as it travels.
 *
 * @param failure why its messages could not be handled, or empty
 * @param excuseMillis see {@link Receipt#excuse}
 */
public record WireUnit(
        List<Ref> staged, List<EncodedMessage> sends, List<Ref> receipts, String failure, int excuseMillis) {

    static WireUnit read(ByteBuffer in) {
        return new WireUnit(
                Fields.readList(in, Ref::read),
                Fields.readCheckedMessages(in),
                Fields.readList(in, Ref::read),
                Values.readString(in),
                in.getInt());
    }

    void write(ByteWriter out) {
        Fields.writeList(out, staged, Ref::write);
        Fields.writeMessages(out, sends);
        Fields.writeList(out, receipts, Ref::write);
        out.putString(failure).putInt(excuseMillis);
    }
}
