package io.ferrymq.server;

import io.ferrymq.protocol.link.SizeLimit;
import io.ferrymq.protocol.wire.Framing;
import io.ferrymq.protocol.wire.ProtocolException;
import io.ferrymq.protocol.wire.Reassembler;
import io.ferrymq.protocol.wire.Request;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a connection's bytes into requests. Until the log-in it takes one small frame. Owned by the event loop. */
final class FrameDecoder extends ByteToMessageDecoder {
    private static final int INITIAL_FRAME_BYTES = 256;

    private @Nullable Reassembler reassembler;
    private byte[] frame = new byte[INITIAL_FRAME_BYTES];
    private boolean greeted;
    private boolean broken;

    void admit(SizeLimit limit) {
        reassembler = new Reassembler(Framing.maxCommandBytes(limit));
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) throws ProtocolException {
        if (broken) {
            in.skipBytes(in.readableBytes());
            return;
        }
        try {
            ByteBuffer body = nextBody(in);
            if (body != null) {
                out.add(Request.decode(body));
            }
        } catch (ProtocolException e) {
            broken = true;
            throw e;
        }
    }

    private @Nullable ByteBuffer nextBody(ByteBuf in) throws ProtocolException {
        if (greeted && reassembler == null) {
            throw new ProtocolException("more before it was welcomed");
        }
        if (in.readableBytes() < Framing.LENGTH_BYTES) {
            return null;
        }
        int length = Framing.checkLength(
                in.getInt(in.readerIndex()), greeted ? Framing.MAX_FRAME_BYTES : Framing.MAX_HELLO_BYTES);
        if (in.readableBytes() < Framing.LENGTH_BYTES + length) {
            return null;
        }
        if (length > frame.length) {
            frame = new byte[Math.max(length, 2 * frame.length)];
        }
        in.skipBytes(Framing.LENGTH_BYTES).readBytes(frame, 0, length);
        greeted = true;
        ByteBuffer whole = ByteBuffer.wrap(frame, 0, length);
        return reassembler == null ? whole : reassembler.accept(whole);
    }
}
