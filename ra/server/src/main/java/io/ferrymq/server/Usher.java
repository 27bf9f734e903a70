package io.ferrymq.server;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.Request;
import io.ferrymq.server.port.FragmentBudget;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.util.ReferenceCountUtil;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Answers a client's hello with the reason why it must try another node. Owned by the event loop. */
final class Usher extends ChannelInboundHandlerAdapter {
    private static final int PATIENCE_SECONDS = 5;
    private static final FragmentBudget NO_LARGE_EVENTS = new FragmentBudget(0);

    private final Peer peer;
    private final Supplier<String> reason;

    private Usher(Peer peer, Supplier<String> reason) {
        this.peer = peer;
        this.reason = reason;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The listener has nothing to report.
    static void receive(Channel channel, Supplier<String> reason) {
        Peer peer = new Peer(channel, NO_LARGE_EVENTS);
        Future<?> deadline = channel.eventLoop().schedule(peer::close, PATIENCE_SECONDS, TimeUnit.SECONDS);
        channel.closeFuture().addListener(closed -> deadline.cancel(false));
        channel.pipeline().addLast(new Usher(peer, reason));
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
        ReferenceCountUtil.release(bytes);
        peer.sendAndClose(new Event.Refusal(Request.NO_REPLY, BrokerException.Reason.UNAVAILABLE, reason.get()));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        peer.closeBecauseOf(cause);
    }
}
