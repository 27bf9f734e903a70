package io.ferrymq.server;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.ServedLink;
import io.ferrymq.broker.access.Permissions;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.ProtocolException;
import io.ferrymq.protocol.wire.Request;
import io.ferrymq.protocol.wire.Welcome;
import io.ferrymq.server.port.Commons;
import io.ferrymq.server.port.HeartbeatTimer;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.net.InetAddress;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Handles a connection until it has logged in, and then gives way to a {@link Conversation}. Owned by the event loop. */
final class Doorman extends ChannelInboundHandlerAdapter {
    private static final int PATIENCE_SECONDS = 20;

    private final Commons commons;
    private final Registry registry;
    private final Peer peer;
    private final InetAddress address;
    private final FrameDecoder decoder;
    private @Nullable Future<?> deadline;

    Doorman(Reception reception, Peer peer, InetAddress address, FrameDecoder decoder) {
        commons = reception.commons();
        registry = reception.registry();
        this.peer = peer;
        this.address = address;
        this.decoder = decoder;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        deadline = context.executor().schedule(peer::close, PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        requireNonNull(deadline).cancel(false);
        commons.strangers.left(address);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback handles both outcomes.
    public void channelRead(ChannelHandlerContext context, Object message) throws ProtocolException {
        Request request = (Request) message;
        if (!(request.command() instanceof Command.Hello hello)) {
            throw new ProtocolException("a command before its hello");
        }
        commons.logins
                .check(address, hello.credentials(), context.channel()::isActive)
                .whenCompleteAsync(
                        (permissions, failure) -> {
                            try {
                                if (failure != null) {
                                    throw failure;
                                }
                                welcome(context, request.number(), hello, permissions);
                            } catch (BrokerException refusal) {
                                peer.sendAndClose(Event.Refusal.of(request.number(), refusal));
                            } catch (Throwable e) {
                                peer.closeBecauseOf(e);
                            }
                        },
                        context.executor());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        peer.closeBecauseOf(cause);
    }

    private void welcome(ChannelHandlerContext context, long number, Command.Hello hello, Permissions permissions)
            throws BrokerException {
        if (!context.channel().isActive()) {
            return;
        }
        ServedLink served = commons.serve(context.channel(), permissions, hello.link(), "");
        Conversation conversation =
                new Conversation(served, peer, registry, commons.confirmerOf(peer.loop()), commons.syncing);
        Welcome welcome = conversation.welcome(commons.broker.isReplicated());
        int heartbeat = hello.heartbeatMillis();
        decoder.admit(served.link().sizeLimit());
        context.pipeline()
                .addFirst(new HeartbeatTimer(
                        (long) heartbeat * Command.Hello.MISSED_HEARTBEATS, welcome.brokersHeartbeatMillis(heartbeat)))
                .replace(this, null, conversation);
        peer.reply(number, welcome::write);
    }
}
