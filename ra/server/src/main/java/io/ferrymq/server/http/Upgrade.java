package io.ferrymq.server.http;

import io.ferrymq.protocol.support.RationedLog;
import io.ferrymq.protocol.support.Text;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import io.netty.handler.codec.http.websocketx.WebSocketVersion;
import io.netty.util.ReferenceCountUtil;
import java.lang.System.Logger.Level;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Makes a WebSocket of a connection that asks for one, and passes every other request on. A browser lets any page open a
 * WebSocket to any site, so only the check of {@code Origin} keeps other sites out. Owned by the event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which everything else follows.
final class Upgrade extends ChannelInboundHandlerAdapter {
    private static final RationedLog LOG = new RationedLog(Upgrade.class);
    private static final String VERSION = WebSocketVersion.V13.toHttpHeaderValue();

    private final Site site;
    private final WebSocketEndpoint endpoint;
    private final Runnable onUpgrade;
    private @Nullable HttpRequest asking;

    private Upgrade(Site site, WebSocketEndpoint endpoint, Runnable onUpgrade) {
        this.onUpgrade = onUpgrade;
        this.site = site;
        this.endpoint = endpoint;
    }

    /**
     * Stands just before the pipeline's last handler, which answers the other requests.
     *
     * @param onUpgrade runs when the connection stops being the listener's to count
     */
    static void offer(ChannelPipeline pipeline, Site site, WebSocketEndpoint endpoint, Runnable onUpgrade) {
        pipeline.addBefore(pipeline.lastContext().name(), null, new Upgrade(site, endpoint, onUpgrade));
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object part) {
        if (asking == null && part instanceof HttpRequest head && isForEndpoint(head)) {
            asking = head;
        }
        if (asking == null) {
            context.fireChannelRead(part);
            return;
        }
        ReferenceCountUtil.release(part);
        if (part instanceof LastHttpContent && context.channel().isActive()) {
            answer(context.channel(), asking);
        }
    }

    private boolean isForEndpoint(HttpRequest head) {
        return head.decoderResult().isSuccess()
                && Request.targetOf(head).rawPath().equals(endpoint.path());
    }

    private void answer(Channel channel, HttpRequest head) {
        try {
            checkSite(head.headers());
            checkForm(head);
            switchProtocols(channel, head);
        } catch (Refusal refusal) {
            channel.config().setAutoRead(false);
            Refusal.responseTo(refusal)
                    .with("Connection", "close")
                    .writeTo(channel)
                    .addListener(ChannelFutureListener.CLOSE);
        }
    }

    private void checkSite(HttpHeaders headers) {
        site.check(headers.copy().remove(HttpHeaderNames.ORIGIN));
        for (String origin : headers.getAll(HttpHeaderNames.ORIGIN)) {
            if (!endpoint.origins().contains(origin.toLowerCase(Locale.ROOT))
                    && !site.isOwn(origin, headers.get(HttpHeaderNames.HOST))) {
                String why = "A page from " + Text.quote(origin) + " may not use " + endpoint.path()
                        + ". If that site is yours, add it to the setting " + endpoint.originsSetting() + ".";
                // A browser tells its page nothing of the answer, so the log must say it too.
                LOG.log(Level.WARNING, () -> why);
                throw new Refusal(HttpResponseStatus.FORBIDDEN, why);
            }
        }
    }

    private void checkForm(HttpRequest head) {
        HttpHeaders headers = head.headers();
        boolean handshake = head.method().equals(HttpMethod.GET)
                && headers.containsValue(HttpHeaderNames.CONNECTION, HttpHeaderValues.UPGRADE, true)
                && headers.contains(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true)
                && headers.contains(HttpHeaderNames.SEC_WEBSOCKET_KEY)
                && headers.contains(HttpHeaderNames.SEC_WEBSOCKET_VERSION, VERSION, false);
        if (!handshake) {
            throw new Refusal(Response.error(
                            HttpResponseStatus.UPGRADE_REQUIRED,
                            endpoint.path() + " is a WebSocket, of version " + VERSION + ".")
                    .with("Upgrade", "websocket")
                    .with("Sec-WebSocket-Version", VERSION));
        }
    }

    private void switchProtocols(Channel channel, HttpRequest head) {
        onUpgrade.run();
        ChannelPipeline pipeline = channel.pipeline();
        while (!(pipeline.last() instanceof HttpServerCodec)) {
            pipeline.removeLast();
        }
        WebSocketDecoderConfig limits = WebSocketDecoderConfig.newBuilder()
                .maxFramePayloadLength(endpoint.mostFrameBytes())
                .build();
        FullHttpRequest whole = new DefaultFullHttpRequest(head.protocolVersion(), head.method(), head.uri());
        whole.headers().set(head.headers());
        new WebSocketServerHandshaker13(endpoint.path(), endpoint.subprotocols(), limits)
                .handshake(channel, whole)
                .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
        endpoint.protocol().accept(channel);
        channel.config().setAutoRead(true);
    }
}
