package io.ferrymq.server.stomp;

import io.ferrymq.server.port.Commons;
import io.ferrymq.server.port.Port;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.ssl.SslHandler;
import java.util.function.Function;

/** Takes over connections that are to speak STOMP. Each method runs on the connection's event loop. */
public final class StompGateway {
    private StompGateway() {}

    /** The handshake must have put the WebSocket's codec into the pipeline. */
    public static void serveWebSocket(Channel channel, Commons commons) {
        serve(channel, commons, WebSocketCarrier::new);
    }

    static void serveSocket(Channel channel, Commons commons) {
        serve(channel, commons, valve -> Carrier.SOCKET);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // There is nothing to do if closing fails.
    private static void serve(Channel channel, Commons commons, Function<Valve, Carrier> carriers) {
        if (!channel.isActive() || !commons.strangers.admit(Port.clientOf(channel))) {
            channel.close();
            return;
        }
        // For clients without heart-beats.
        channel.config().setOption(ChannelOption.SO_KEEPALIVE, true);
        ChannelPipeline pipeline = channel.pipeline();
        Valve valve = new Valve(channel, commons.fragments);
        ChannelHandlerContext tls = pipeline.context(SslHandler.class);
        if (tls == null) {
            pipeline.addFirst(valve);
        } else {
            pipeline.addAfter(tls.name(), null, valve);
        }
        Carrier carrier = carriers.apply(valve);
        if (carrier instanceof ChannelHandler unwrapping) {
            pipeline.addLast(unwrapping);
        }
        Connection connection = new Connection(channel, commons, valve, carrier);
        pipeline.addLast(connection.reader(), connection);
    }
}
