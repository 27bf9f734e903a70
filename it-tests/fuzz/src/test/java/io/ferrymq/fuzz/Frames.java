package io.ferrymq.fuzz;

import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Framing;
import io.ferrymq.protocol.wire.ProtocolException;
import io.ferrymq.protocol.wire.Reassembler;
import io.ferrymq.protocol.wire.Request;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Turns bodies into the bytes of a connection, and back. */
final class Frames {
    /** Takes one command or event. */
    interface Decoder {
        void decode(ByteBuffer body) throws ProtocolException;
    }

    private Frames() {}

    static byte[] ofCommands(List<Command> commands) {
        return of(IntStream.range(0, commands.size())
                .mapToObj(i -> body(new Request(i + 2, commands.get(i))::write))
                .toList());
    }

    static ByteBuffer body(Consumer<ByteWriter> encoder) {
        ByteWriter out = new ByteWriter(0);
        encoder.accept(out);
        return out.view();
    }

    static byte[] of(List<ByteBuffer> bodies) {
        ByteWriter out = new ByteWriter(0);
        bodies.forEach(body -> out.putInt(body.remaining()).putRaw(body));
        return out.toArray();
    }

    /** Decodes up to the first refusal, which must be the protocol's own exception and fit in one log line. */
    static void read(byte[] connection, Decoder decoder) {
        ByteBuffer in = ByteBuffer.wrap(connection);
        Reassembler reassembler = new Reassembler(Integer.MAX_VALUE);
        try {
            while (in.remaining() > Framing.LENGTH_BYTES) {
                // Few changed lengths would be right, so a frame that is cut short counts as whole.
                int length = Math.min(Framing.checkLength(in.getInt(), Framing.MAX_FRAME_BYTES), in.remaining());
                ByteBuffer body = reassembler.accept(in.slice(in.position(), length));
                in.position(in.position() + length);
                if (body != null) {
                    decoder.decode(body);
                }
            }
        } catch (ProtocolException refusal) {
            Refusals.assertFitForALog(refusal);
        }
    }
}
