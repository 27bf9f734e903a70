package io.ferrymq.server.stomp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.ferrymq.broker.ServedLink;
import io.ferrymq.broker.access.Permissions;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.support.RationedLog;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.server.port.Bulk;
import io.ferrymq.server.port.Commons;
import io.ferrymq.server.port.HeartbeatTimer;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.CorruptedFrameException;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.stomp.StompCommand;
import io.netty.handler.timeout.IdleState;
import io.netty.handler.timeout.IdleStateEvent;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * A client's connection, from its CONNECT to its last frame. What lies between is its {@link Session}'s business. As the
 * protocol requires, every refusal is an ERROR frame and the end of the connection.
 */
@SuppressWarnings("FutureReturnValueIgnored") // There is nothing to do if closing fails.
final class Connection extends ChannelInboundHandlerAdapter implements FrameReader.Listener {
    /** For a log-in, for the rest of a large frame, and for the client to take its last frames. */
    static final int PATIENCE_SECONDS = 20;

    private static final RationedLog LOG = new RationedLog(Connection.class);
    private static final int MOST_ERROR_CHARACTERS = 2000;

    private final Channel channel;
    private final InetSocketAddress address;
    private final Commons commons;
    private final Valve valve;
    private final Outlet outlet;
    private final FrameReader reader;
    private Version version = Version.V1_0;
    private @Nullable Session session;
    private @Nullable HeartbeatTimer heartBeats;
    private Future<?> deadline;
    private boolean stranger = true;

    /** The connection has been counted among the strangers. */
    Connection(Channel channel, Commons commons, Valve valve, Carrier carrier) {
        this.channel = channel;
        this.commons = commons;
        this.valve = valve;
        address = (InetSocketAddress) channel.remoteAddress();
        outlet = new Outlet(channel, carrier, valve, commons.unread, this::offerRoom);
        reader = new FrameReader(valve, this);
        deadline = afterPatience(() -> abandon("No CONNECT came within " + PATIENCE_SECONDS + " seconds.", null));
    }

    FrameReader reader() {
        return reader;
    }

    @Override
    public void take(Frame frame, ByteBuf body) {
        try {
            if (session == null) {
                logIn(frame);
            } else if (frame.command() == Command.DISCONNECT) {
                Session ending = session;
                end(() -> ending.answer(frame));
            } else {
                session.handle(frame, body);
            }
        } catch (FrameException | BrokerException e) {
            refuse(e, frame);
        }
    }

    @Override
    public void malformed(@Nullable Frame frame, FrameException cause) {
        refuse(cause, frame);
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (channel.isWritable()) {
            outlet.scheduleFlush();
            if (!valve.letsFramesThrough()) {
                // Its heart-beats go unread, so that it is reading must do as its sign of life.
                noteSignOfLife();
            }
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event == Valve.Signal.OPENED) {
            noteSignOfLife();
        } else if (event == Bulk.Signal.STALLED) {
            abandon("The client has stopped reading a large message, and others wait for its memory.", null);
        } else if (event instanceof IdleStateEvent idle && idle.state() == IdleState.WRITER_IDLE) {
            outlet.beat();
        } else if (event instanceof IdleStateEvent && !valve.excusesSilence() && !valve.isShut()) {
            abandon("The client missed its heart-beats. Its unacknowledged messages go to other consumers.", null);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        Throwable cause =
                failure instanceof DecoderException && failure.getCause() != null ? failure.getCause() : failure;
        if (cause instanceof FrameException || cause instanceof BrokerException) {
            refuse(cause, null);
        } else if (cause instanceof SSLException || cause instanceof CorruptedFrameException) {
            logClosing(String.valueOf(cause.getMessage()));
            channel.close();
        } else if (cause instanceof IOException) {
            LOG.log(Level.DEBUG, () -> "Lost the STOMP connection from " + address, cause);
            channel.close();
        } else {
            LOG.log(
                    Level.WARNING,
                    () -> "A STOMP connection failed. Unless the heap is full, report this as a fault in Ferry.",
                    cause);
            abandon("The broker failed unexpectedly. Its log says why.", null);
        }
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        deadline.cancel(false);
        stopBeingStranger();
        outlet.discard();
        if (session != null) {
            session.close();
        }
    }

    private void logIn(Frame frame) throws FrameException {
        if (!frame.command().logsIn()) {
            throw new FrameException("The first frame must be CONNECT, not " + frame.command() + ".");
        }
        version = Version.agreeWith(frame);
        if (version == Version.V1_0) {
            frame.headers().replaceAll((name, value) -> value.strip());
        }
        HeartBeats beats = HeartBeats.agreeWith(frame, version);
        valve.hold(Valve.Hold.LOG_IN);
        commons.logins
                .check(
                        address.getAddress(),
                        Credentials.of(frame.find("login"), frame.find("passcode")),
                        channel::isActive)
                .whenComplete((permissions, failure) -> Tasks.later(channel, () -> {
                    if (failure != null) {
                        channel.pipeline().fireExceptionCaught(failure);
                    } else if (channel.isActive() && !valve.isShut()) {
                        welcome(frame, beats, permissions);
                    }
                }));
    }

    private void welcome(Frame connect, HeartBeats beats, Permissions permissions) throws BrokerException {
        UUID id = UUID.randomUUID();
        ServedLink served = commons.serve(channel, permissions, id, " (STOMP)");
        Receipts receipts = new Receipts(
                commons.confirmerOf(channel.eventLoop()),
                outlet,
                valve,
                version,
                (cause, receipt) -> abandon(String.valueOf(cause.getMessage()), receipt));
        String clientId = requireNonNullElse(connect.find("client-id"), "");
        session = new Session(new Client(channel, version, clientId, id, served, outlet, receipts));
        if (!clientId.isEmpty()) {
            served.link().claimClientId(clientId);
        }
        served.link().onFailure(cause -> Tasks.later(channel, () -> abandon(String.valueOf(cause.getMessage()), null)));
        deadline.cancel(false);
        stopBeingStranger();
        heartBeats = beats.newTimer();
        channel.pipeline().addFirst(heartBeats);
        outlet.send(new Head(StompCommand.CONNECTED, version)
                .with("version", version.number)
                .with(HeartBeats.HEADER, beats.asHeader())
                .with("session", id.toString())
                .with("server", "Ferry"));
        reader.admit(version, served.link().sizeLimit());
        valve.admit();
    }

    private void refuse(Throwable cause, @Nullable Frame frame) {
        if (!valve.isShut()) {
            String why = String.valueOf(cause.getMessage());
            String receipt = frame == null ? null : frame.find(Headers.RECEIPT);
            logClosing(why);
            end(() -> sendError(why, receipt));
        }
    }

    /**
     * Lets all that came before take effect, and gives up the link before the last frame, so that a client that comes
     * straight back finds its client ID free.
     */
    private void end(Runnable sendLastFrame) {
        valve.shut();
        deadline.cancel(false);
        deadline = afterPatience(channel::close);
        Runnable finish = () -> {
            sendLastFrame.run();
            outlet.finish();
        };
        if (session == null) {
            finish.run();
        } else {
            session.windUp(finish);
        }
    }

    /** Ends without waiting for the client or the disk. */
    private void abandon(String why, @Nullable String receipt) {
        if (channel.isActive()) {
            logClosing(why);
            valve.shut();
            sendError(why, receipt);
            outlet.finish();
            channel.close();
        }
    }

    private void sendError(String why, @Nullable String receipt) {
        String line = Text.oneLine(why, MOST_ERROR_CHARACTERS);
        ByteBuffer body = UTF_8.encode(line);
        outlet.send(
                new Head(StompCommand.ERROR, version)
                        .with("message", line)
                        .with(Headers.RECEIPT_ID, receipt)
                        .with("version", session == null ? Version.ALL : null)
                        .with(Headers.CONTENT_TYPE, "text/plain;charset=utf-8")
                        .with(Headers.CONTENT_LENGTH, body.remaining()),
                body,
                true);
    }

    private void logClosing(String why) {
        LOG.log(
                Level.INFO,
                () -> "Closing the STOMP connection from " + address + ": " + Text.oneLine(why, MOST_ERROR_CHARACTERS));
    }

    private void offerRoom() {
        if (session != null) {
            session.offerRoom();
        }
    }

    private void noteSignOfLife() {
        if (heartBeats != null) {
            heartBeats.resetReadTimeout();
        }
    }

    private void stopBeingStranger() {
        if (stranger) {
            stranger = false;
            commons.strangers.left(address.getAddress());
        }
    }

    private Future<?> afterPatience(Runnable action) {
        return channel.eventLoop().schedule(action, PATIENCE_SECONDS, TimeUnit.SECONDS);
    }
}
