package io.ferrymq.protocol.forwarding;

import io.ferrymq.protocol.link.SizeLimit;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.Values;
import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * What a source must know to make batches that the target will take.
 *
 * @param run see {@link Position}
 * @param site the target's
 * @param destination where the messages go; with a pattern of topics, each keeps its own
 * @param limit the target's
 * @param probing whether to begin with a single message, because the target has been full
 */
public record RunTerms(long run, UUID site, Address destination, SizeLimit limit, boolean probing) {
    public static RunTerms read(ByteBuffer in) {
        return new RunTerms(
                in.getLong(), Values.readUuid(in), Address.read(in), new SizeLimit(in.getInt()), in.get() != 0);
    }

    public void write(ByteWriter out) {
        destination.write(out.putLong(run).putUuid(site));
        out.putInt(limit.maxMessageBytes()).putBoolean(probing);
    }
}
