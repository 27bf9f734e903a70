package io.ferrymq.server.stomp;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;

/**
 * Reads the messages of a WebSocket as one stream, however a client divides its frames among them. It writes each frame
 * as one message, which is text unless the body is bytes, since some clients understand nothing else.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which everything else follows.
final class WebSocketCarrier extends SimpleChannelInboundHandler<WebSocketFrame> implements Carrier {
    /** What a client's ping or pong has beside its payload. */
    private static final int CONTROL_HEADER_BYTES = 6;

    private final Valve valve;

    WebSocketCarrier(Valve valve) {
        this.valve = valve;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
        if (frame instanceof CloseWebSocketFrame) {
            context.writeAndFlush(frame.retain());
            context.close();
        } else if (frame instanceof PingWebSocketFrame || frame instanceof PongWebSocketFrame) {
            valve.discount(CONTROL_HEADER_BYTES + frame.content().readableBytes());
            if (frame instanceof PingWebSocketFrame && context.channel().isWritable()) {
                context.writeAndFlush(new PongWebSocketFrame(frame.content().retain()));
            }
        } else {
            context.fireChannelRead(frame.content().retain());
        }
    }

    @Override
    public boolean joinsFrames() {
        return false;
    }

    @Override
    public Object wrap(ByteBuf piece, boolean text, boolean first, boolean last) {
        if (!first) {
            return new ContinuationWebSocketFrame(last, 0, piece);
        }
        return text ? new TextWebSocketFrame(last, 0, piece) : new BinaryWebSocketFrame(last, 0, piece);
    }

    @Override
    public Object farewell() {
        return new CloseWebSocketFrame(WebSocketCloseStatus.NORMAL_CLOSURE);
    }
}
