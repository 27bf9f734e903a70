package io.ferrymq.server;

import io.ferrymq.protocol.link.SizeLimit;
import io.ferrymq.protocol.wire.Framing;
import io.ferrymq.protocol.wire.ProtocolException;
import io.ferrymq.protocol.wire.Reassembler;
import io.ferrymq.protocol.wire.Request;
import io.ferrymq.server.port.FragmentBudget;
import io.ferrymq.server.port.HeartbeatTimer;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.timeout.IdleState;
import io.netty.handler.timeout.IdleStateEvent;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a connection's bytes into requests. Until the log-in it takes one small frame. It stops between two frames, and
 * stops reading, while the client has too much left to read or the listener has no room for a fragment. Owned by the
 * event loop.
 */
final class FrameDecoder extends ByteToMessageDecoder {
    private static final int INITIAL_FRAME_BYTES = 256;

    private enum Pause {
        NONE,
        FOR_THE_CLIENT,
        FOR_ROOM
    }

    private final Peer peer;
    private final FragmentBudget.Share share;
    private @Nullable Reassembler reassembler;
    private byte[] frame = new byte[INITIAL_FRAME_BYTES];
    private Pause pause = Pause.NONE;
    private boolean greeted;

    FrameDecoder(Peer peer, FragmentBudget budget) {
        this.peer = peer;
        share = budget.new Share(peer::announceRoom);
    }

    void admit(SizeLimit limit) {
        reassembler = new Reassembler(Framing.maxCommandBytes(limit));
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) throws ProtocolException {
        if (peer.isClosing()) {
            in.skipBytes(in.readableBytes());
            return;
        }
        ByteBuffer body = hasFrame(in) && mayTakeFrame(context, in) ? takeFrame(in) : null;
        if (body != null) {
            out.add(Request.decode(body));
        }
    }

    /** The superclass asks for more bytes whenever it has decoded nothing. */
    @Override
    public void channelReadComplete(ChannelHandlerContext context) throws Exception {
        if (pause == Pause.NONE) {
            super.channelReadComplete(context);
        }
    }

    /** Heartbeats go unread in a pause, so that the client is reading must do as its sign of life. */
    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (pause != Pause.NONE) {
            noteSignOfLife(context);
        }
        context.fireChannelWritabilityChanged();
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) throws Exception {
        if (event == Peer.Signal.ROOM && pause != Pause.NONE) {
            resume(context);
        }
        boolean silenced = pause == Pause.FOR_ROOM
                && event instanceof IdleStateEvent idle
                && idle.state() == IdleState.READER_IDLE;
        if (!silenced) {
            super.userEventTriggered(context, event);
        }
    }

    @Override
    protected void handlerRemoved0(ChannelHandlerContext context) {
        share.close();
    }

    private boolean hasFrame(ByteBuf in) throws ProtocolException {
        if (greeted && reassembler == null) {
            throw new ProtocolException("more before it was welcomed");
        }
        int arrived = in.readableBytes() - Framing.LENGTH_BYTES;
        int most = greeted ? Framing.MAX_FRAME_BYTES : Framing.MAX_HELLO_BYTES;
        return arrived >= 0 && arrived >= Framing.checkLength(in.getInt(in.readerIndex()), most);
    }

    private boolean mayTakeFrame(ChannelHandlerContext context, ByteBuf in) {
        if (peer.isBackedUp()) {
            pause = Pause.FOR_THE_CLIENT;
        } else if (greeted && isFragmentNext(in) && !share.mayGrow()) {
            pause = Pause.FOR_ROOM;
        }
        if (pause != Pause.NONE) {
            context.channel().config().setAutoRead(false);
        }
        return pause == Pause.NONE;
    }

    private @Nullable ByteBuffer takeFrame(ByteBuf in) throws ProtocolException {
        if (reassembler != null && isFragmentNext(in)) {
            ByteBuffer completed = reassembler.accept(in.readSlice(in.readInt()).nioBuffer());
            share.holds(reassembler.bytesHeld());
            return completed;
        }
        int length = in.readInt();
        if (length > frame.length) {
            frame = new byte[Math.max(length, 2 * frame.length)];
        }
        in.readBytes(frame, 0, length);
        greeted = true;
        return ByteBuffer.wrap(frame, 0, length);
    }

    private static boolean isFragmentNext(ByteBuf in) {
        return Framing.isFragment(in.getByte(in.readerIndex() + Framing.LENGTH_BYTES));
    }

    private void resume(ChannelHandlerContext context) throws Exception {
        pause = Pause.NONE;
        noteSignOfLife(context);
        channelRead(context, Unpooled.EMPTY_BUFFER);
        context.channel().config().setAutoRead(pause == Pause.NONE);
    }

    private static void noteSignOfLife(ChannelHandlerContext context) {
        HeartbeatTimer heartbeats = context.pipeline().get(HeartbeatTimer.class);
        if (heartbeats != null) {
            heartbeats.resetReadTimeout();
        }
    }
}
