package io.ferrymq.server;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.support.RationedLog;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.Framing;
import io.ferrymq.protocol.wire.Outgoing;
import io.ferrymq.protocol.wire.ProtocolException;
import io.ferrymq.protocol.wire.Request;
import io.ferrymq.server.port.Bulk;
import io.ferrymq.server.port.FragmentBudget;
import io.ferrymq.server.port.Loops;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.DecoderException;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Writes events to one client: small ones gathered into a write for each turn of the event loop, and large ones in
 * fragments that take turns as the socket has room. Owned by the event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which everything else follows.
final class Peer {
    private static final RationedLog LOG = new RationedLog(Peer.class);

    /** A burst goes out in pieces of this size, each while it is still in the processor's cache. */
    private static final int WRITE_BYTES = 120 * 1024;
    /** A client that leaves this much unread, beside its largest event, is not listened to until it reads. */
    private static final int MOST_UNREAD_BYTES = 8 << 20;

    private static final ByteBuffer NO_RESULT = ByteBuffer.allocate(0);

    /** Goes down the connection's pipeline. */
    enum Signal {
        /** What was held back for lack of room is worth trying again. */
        ROOM
    }

    private record Bulky(int stream, Outgoing body, Runnable whenWritten) {}

    private final Channel channel;
    private final Deque<Bulky> bulky = new ArrayDeque<>();
    private final Bulk bulk;
    private boolean givingWay;
    private @Nullable ByteBuf gathered;
    /** The next write is likely to be as long, and a buffer that grows is copied. */
    private int lastWriteBytes;

    private boolean flushScheduled;
    private boolean backedUp;
    private int lastStream;

    /** Is also set from other threads. */
    private volatile boolean closing;

    Peer(Channel channel, FragmentBudget unread) {
        this.channel = channel;
        bulk = new Bulk(channel, unread, () -> {
            announceRoom();
            // If the room is not needed any more, that passes it on.
            later(this::scheduleFlush);
        });
        channel.closeFuture().addListener(closed -> bulk.close());
    }

    EventLoop loop() {
        return channel.eventLoop();
    }

    /** Tells whether the client is keeping up, so that it may be sent more than it has asked for just now. */
    boolean isKeepingUp() {
        return channel.isWritable() && !backedUp;
    }

    /** Tells whether the broker has the memory to keep a message until the client has read it. If not, {@link Signal#ROOM} follows. */
    boolean hasRoomFor(int messageBytes) {
        if (messageBytes <= Framing.MAX_FRAME_BYTES) {
            return true;
        }
        scheduleFlush();
        givingWay |= bulk.isInTheWay();
        return !givingWay && bulk.mayGrow();
    }

    /** Tells whether the client has so much to read that even its requests must wait, until {@link Signal#ROOM}. */
    boolean isBackedUp() {
        return backedUp;
    }

    /** Tells whether what has been read is to be dropped, since it would otherwise overtake a request that has failed. */
    boolean isClosing() {
        return closing;
    }

    /** May be called from any thread. */
    void announceRoom() {
        later(() -> channel.pipeline().fireUserEventTriggered(Signal.ROOM));
    }

    /** May be called from any thread. */
    void later(Runnable task) {
        Loops.later(channel, task);
    }

    void reply(long number) {
        if (number != Request.NO_REPLY) {
            send(new Event.Reply(number, NO_RESULT));
        }
    }

    void reply(long number, Consumer<ByteWriter> result) {
        ByteWriter out = new ByteWriter(64);
        result.accept(out);
        send(new Event.Reply(number, out.view()));
    }

    void send(Event event) {
        send(event, () -> {});
    }

    /** Returns true if the event is in its place. If not, later events may overtake it until the callback has run. */
    boolean send(Event event, Runnable whenWritten) {
        Outgoing body = new Outgoing(event::write);
        scheduleFlush();
        if (!body.fitsInFrame()) {
            bulky.add(new Bulky(++lastStream, body, whenWritten));
            bulk.add(body.size());
            backedUp |= hasTooMuchUnread();
            return false;
        }
        if (gathered == null) {
            gathered = channel.alloc().ioBuffer(Math.max(lastWriteBytes + 2 * body.size(), 256));
        }
        body.writeWhole(gathered::writeBytes);
        if (gathered.readableBytes() >= WRITE_BYTES) {
            writeGathered();
            channel.flush();
        }
        return true;
    }

    void sendAndClose(Event event) {
        send(event);
        writeGathered();
        channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
    }

    void scheduleFlush() {
        if (!flushScheduled) {
            flushScheduled = true;
            loop().execute(this::flush);
        }
    }

    /** May be called from any thread. */
    void close() {
        closing = true;
        channel.close();
    }

    void closeBecauseOf(Throwable failure) {
        closing = true;
        Throwable cause =
                failure instanceof DecoderException && failure.getCause() != null ? failure.getCause() : failure;
        String notice = "Closing the connection from " + channel.remoteAddress();
        if (cause instanceof ProtocolException || cause instanceof SSLException) {
            LOG.log(
                    Level.INFO,
                    () -> notice + ": " + Text.oneLine(String.valueOf(cause.getMessage()), 200)
                            + ". Check that it is a Ferry client of this version, with the right scheme and certificates.");
        } else if (cause instanceof BrokerException) {
            LOG.log(Level.WARNING, () -> notice + ": " + cause.getMessage());
        } else {
            LOG.log(
                    cause instanceof IOException ? Level.DEBUG : Level.WARNING,
                    () -> notice
                            + " after an unexpected failure. Its client can connect again. Unless the heap is full, report this as a fault in Ferry.",
                    cause);
        }
        if (cause instanceof ProtocolException) {
            send(new Event.Refusal(
                    Request.NO_REPLY,
                    BrokerException.Reason.UNAVAILABLE,
                    "it refused this client, because " + cause.getMessage()));
            flush();
        }
        close();
    }

    private void flush() {
        flushScheduled = false;
        writeGathered();
        while (!bulky.isEmpty() && channel.isWritable()) {
            writeFragment(bulky.remove());
        }
        channel.flush();
        bulk.noteFlush(bulky.isEmpty());
        if (givingWay && bulky.isEmpty()) {
            givingWay = false;
            announceRoom();
        }
        if (backedUp && !hasTooMuchUnread()) {
            backedUp = false;
            announceRoom();
        }
    }

    private boolean hasTooMuchUnread() {
        long sum = 0;
        int largest = 0;
        for (Bulky event : bulky) {
            sum += event.body().size();
            largest = Math.max(largest, event.body().size());
        }
        return channel.bytesBeforeWritable() >= MOST_UNREAD_BYTES - (sum - largest);
    }

    private void writeFragment(Bulky event) {
        ByteBuf frame = channel.alloc().ioBuffer(Framing.LENGTH_BYTES + Framing.MAX_FRAME_BYTES);
        event.body().writeFragment(event.stream(), frame::writeBytes);
        channel.write(frame, channel.voidPromise());
        bulk.noteProgress();
        if (event.body().hasFrames()) {
            bulky.add(event);
        } else {
            event.whenWritten().run();
        }
    }

    private void writeGathered() {
        ByteBuf frames = gathered;
        gathered = null;
        if (frames != null) {
            lastWriteBytes = frames.readableBytes();
            channel.write(frames, channel.voidPromise());
            backedUp |= hasTooMuchUnread();
        }
    }
}
