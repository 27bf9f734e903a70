package io.ferrymq.server.port;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.timeout.IdleState;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import java.util.concurrent.TimeUnit;

/**
 * Says when a beat is due, and when the client has gone silent. A loop that was held up, by the disk or the collector,
 * runs its timers before it reads, so silence counts only once the socket has been read again. Owned by the event loop.
 */
public final class HeartbeatTimer extends IdleStateHandler {
    private boolean heard;

    /** Zero means never. It goes first in the pipeline, so that a large message's bytes count before it is whole. */
    public HeartbeatTimer(long silenceMillis, long beatMillis) {
        super(silenceMillis, beatMillis, 0, TimeUnit.MILLISECONDS);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) throws Exception {
        heard = true;
        super.channelRead(context, bytes);
    }

    @Override
    public void resetReadTimeout() {
        heard = true;
        super.resetReadTimeout();
    }

    @Override
    protected void channelIdle(ChannelHandlerContext context, IdleStateEvent idle) {
        if (idle.state() == IdleState.WRITER_IDLE) {
            context.fireUserEventTriggered(idle);
            return;
        }
        heard = false;
        Loops.afterOthers(context.channel(), () -> {
            if (!heard) {
                context.fireUserEventTriggered(idle);
            }
        });
    }
}
