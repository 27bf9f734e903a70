package io.ferrymq.server.http;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.CONTINUE;
import static io.netty.handler.codec.http.HttpResponseStatus.REQUEST_HEADER_FIELDS_TOO_LARGE;
import static io.netty.handler.codec.http.HttpResponseStatus.REQUEST_TIMEOUT;
import static io.netty.handler.codec.http.HttpResponseStatus.REQUEST_URI_TOO_LONG;
import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.support.Text;
import io.ferrymq.server.port.FragmentBudget;
import io.ferrymq.server.port.Loops;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerKeepAliveHandler;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.netty.handler.flow.FlowControlHandler;
import io.netty.handler.stream.ChunkedWriteHandler;
import io.netty.util.concurrent.Future;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes one connection's requests, one at a time. While it is the listener's move, nothing is read. While it is the
 * client's, to send a head, to send a body or to read an answer, a deadline runs. A large body is read only while the
 * budget has room, and counts against it until it is answered. Owned by the event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which everything else follows.
final class Exchanges extends SimpleChannelInboundHandler<HttpObject> {
    private static final Logger LOG = System.getLogger(Exchanges.class.getName());
    private static final int PATIENCE_SECONDS = 20;
    /** Told to clients, so that none begins a request just as its idle connection closes. */
    private static final String KEEP_ALIVE = "timeout=" + (PATIENCE_SECONDS - 2);

    /** A body may take this much outside the budget, and each further stretch of this size earns it more time. */
    private static final int STRETCH_BYTES = 128 * 1024;

    /** Names and a selector travel in the query, with up to nine bytes for a character. */
    private static final int MOST_LINE_BYTES = 32 * 1024;
    /** A browser sends the cookies of every port of the host. */
    private static final int MOST_HEADER_BYTES = 32 * 1024;

    private final Channel channel;
    private final InetAddress address;
    private final Dispatcher dispatcher;
    private final FragmentBudget.Share share;
    private boolean waitingForRoom;
    private @Nullable Call call;
    private @Nullable Future<?> deadline;

    private Exchanges(Channel channel, InetAddress address, Dispatcher dispatcher, FragmentBudget budget) {
        share = budget.new Share(this::offerRoom);
        this.channel = channel;
        this.address = address;
        this.dispatcher = dispatcher;
    }

    static void serve(Channel channel, InetAddress address, Dispatcher dispatcher, FragmentBudget budget) {
        HttpDecoderConfig limits =
                new HttpDecoderConfig().setMaxInitialLineLength(MOST_LINE_BYTES).setMaxHeaderSize(MOST_HEADER_BYTES);
        Exchanges exchanges = new Exchanges(channel, address, dispatcher, budget);
        channel.pipeline()
                .addLast(
                        new HttpServerCodec(limits),
                        new FlowControlHandler(),
                        new HttpServerKeepAliveHandler(),
                        new ChunkedWriteHandler(),
                        exchanges);
        exchanges.startDeadline();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
        if (part.decoderResult().isFailure()) {
            sendAndClose(responseToMalformed(part.decoderResult().cause()));
        } else if (part instanceof HttpRequest head) {
            admit(head);
        } else if (part instanceof HttpContent content) {
            take(content);
        }
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        stopDeadline();
        share.close();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.log(Level.DEBUG, () -> "Closing the HTTP connection from " + channel.remoteAddress(), cause);
        channel.close();
    }

    /** Only a password's first check takes a while. */
    private void admit(HttpRequest head) {
        CompletableFuture<Call> admission = dispatcher.admit(head, channel, address);
        if (admission.isDone()) {
            readBody(head, admission.join());
        } else {
            await(admission, admitted -> readBody(head, admitted));
        }
    }

    private void take(HttpContent content) {
        int stretches = requireNonNull(call).bodyBytes() / STRETCH_BYTES;
        call = call.with(content.content());
        boolean stretched = call.bodyBytes() / STRETCH_BYTES != stretches;
        if (stretched) {
            share.holds(call.bodyBytes());
        }
        if (content instanceof LastHttpContent) {
            await(call.answer(), this::send);
            call = null;
        } else if (stretched && call.bodyBytes() > 0) {
            readOnIfThereIsRoom();
        }
    }

    private void readOnIfThereIsRoom() {
        waitingForRoom = !share.mayGrow();
        if (waitingForRoom) {
            channel.config().setAutoRead(false);
            stopDeadline();
        } else {
            readOn();
        }
    }

    /** Runs on any thread. */
    private void offerRoom() {
        Loops.later(channel, () -> {
            if (waitingForRoom && channel.isActive()) {
                readOnIfThereIsRoom();
            }
        });
    }

    private <T> void await(CompletableFuture<T> step, Consumer<T> next) {
        channel.config().setAutoRead(false);
        stopDeadline();
        step.thenAcceptAsync(
                result -> {
                    if (channel.isActive()) {
                        next.accept(result);
                    }
                },
                channel.eventLoop());
    }

    private void readBody(HttpRequest head, Call admitted) {
        if (HttpUtil.is100ContinueExpected(head)) {
            if (admitted instanceof Call.Refused refused) {
                sendAndClose(refused.response());
                return;
            }
            channel.writeAndFlush(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, CONTINUE));
        }
        call = admitted;
        readOn();
    }

    private void send(Response response) {
        share.holds(0);
        startDeadline();
        response.with("Keep-Alive", KEEP_ALIVE).writeTo(channel).addListener(written -> {
            if (written.isSuccess() && channel.isActive()) {
                readOn();
            } else {
                channel.close();
            }
        });
    }

    private void sendAndClose(Response response) {
        call = null;
        share.holds(0);
        channel.config().setAutoRead(false);
        startDeadline();
        response.with("Connection", "close").writeTo(channel).addListener(ChannelFutureListener.CLOSE);
    }

    private void readOn() {
        startDeadline();
        channel.config().setAutoRead(true);
    }

    private void startDeadline() {
        stopDeadline();
        deadline = channel.eventLoop().schedule(this::giveUp, PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    private void stopDeadline() {
        if (deadline != null) {
            deadline.cancel(false);
        }
    }

    private void giveUp() {
        if (call instanceof Call.Refused refused) {
            sendAndClose(refused.response());
        } else if (call != null) {
            sendAndClose(Response.error(
                    REQUEST_TIMEOUT,
                    "The body, or " + STRETCH_BYTES + " more bytes of it, must arrive within " + PATIENCE_SECONDS
                            + " seconds."));
        } else {
            channel.close();
        }
    }

    private static Response responseToMalformed(Throwable cause) {
        if (cause instanceof TooLongHttpLineException) {
            return Response.error(
                    REQUEST_URI_TOO_LONG, "A request line may have " + MOST_LINE_BYTES + " bytes at most.");
        }
        if (cause instanceof TooLongHttpHeaderException) {
            return Response.error(
                    REQUEST_HEADER_FIELDS_TOO_LARGE,
                    "A request's headers may have " + MOST_HEADER_BYTES + " bytes at most.");
        }
        return Response.error(
                BAD_REQUEST, "The request is not HTTP/1.1: " + Text.oneLine(String.valueOf(cause.getMessage()), 200));
    }
}
