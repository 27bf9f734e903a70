package io.ferrymq.server.stomp;

import io.ferrymq.server.port.Bulk;
import io.ferrymq.server.port.FragmentBudget;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.ReferenceCountUtil;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes frames to one client, in order: small ones gathered into one write for a burst, and large ones in pieces as
 * the socket has room.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which everything else follows.
final class Outlet {
    private static final int WRITE_BYTES = 64 * 1024;
    /** A client that leaves this much unread, beside a large message, is not listened to until it reads. */
    private static final int MOST_WAITING_BYTES = 1 << 20;

    private static final ByteBuffer NO_BODY = ByteBuffer.allocate(0);

    /** @param bytes zero for a piece of a large frame, of which only one is sent at a time */
    private record Waiting(Object piece, int bytes, List<Tasks.Task> whenWritten) {}

    private final Channel channel;
    private final Carrier carrier;
    private final Valve valve;
    private final Runnable onRoom;
    private final Bulk bulk;
    private final Deque<Waiting> waiting = new ArrayDeque<>(1);
    private List<Tasks.Task> whenWritten = new ArrayList<>();
    private @Nullable ByteBuf gathered;
    private long waitingBytes;
    private long burst;
    private long burstBytes;
    private boolean burstGrew;
    private boolean flushScheduled;
    private boolean roomWanted;
    private boolean closed;

    /** @param onRoom runs when a client that was not keeping up does so again, or the broker has room again */
    Outlet(Channel channel, Carrier carrier, Valve valve, FragmentBudget budget, Runnable onRoom) {
        this.channel = channel;
        this.carrier = carrier;
        this.valve = valve;
        this.onRoom = onRoom;
        bulk = new Bulk(
                channel,
                budget,
                () -> Tasks.now(channel, () -> {
                    onRoom.run();
                    scheduleFlush();
                }));
    }

    /** Tells whether the client may be sent another message. */
    boolean isKeepingUp() {
        boolean keepingUp = waiting.isEmpty() && channel.isWritable();
        roomWanted |= !keepingUp;
        return keepingUp;
    }

    /** Tells whether the broker has the memory to keep a message of this size until the client has read it. */
    boolean hasRoomFor(int messageBytes) {
        if (messageBytes <= WRITE_BYTES) {
            return true;
        }
        scheduleFlush();
        return bulk.mayGrow();
    }

    void send(Head head) {
        send(head, NO_BODY, true);
    }

    /** May keep the body's bytes. If it is text, it must be UTF-8. */
    void send(Head head, ByteBuffer body, boolean text) {
        if (closed) {
            return;
        }
        ByteBuf start = head.encode(channel.pipeline().firstContext());
        int size = start.readableBytes() + body.remaining() + 1;
        if (size > WRITE_BYTES && body.hasRemaining()) {
            sendInPieces(
                    Unpooled.wrappedBuffer(start, Unpooled.wrappedBuffer(body), Unpooled.wrappedBuffer(new byte[1])),
                    text);
        } else {
            if (gathered == null) {
                gathered = start;
            } else {
                gathered.writeBytes(start);
                start.release();
            }
            gathered.writeBytes(body.duplicate()).writeByte(0);
            if (!carrier.joinsFrames() || gathered.readableBytes() >= WRITE_BYTES) {
                passOnGathered(text);
            }
        }
        burstBytes += size;
        burstGrew = true;
        scheduleFlush();
    }

    void beat() {
        if (!closed && gathered == null && waiting.isEmpty()) {
            gathered = channel.alloc().ioBuffer(1).writeByte('\n');
            scheduleFlush();
        }
    }

    /** Numbers the burst that a frame sent now belongs to. */
    long burst() {
        return burst;
    }

    /** Runs the task once the socket has taken all of the present burst, and never if the connection ends first. */
    void whenWritten(Tasks.Task task) {
        whenWritten.add(task);
        scheduleFlush();
    }

    /** Sends nothing more, and tells the client so once it has all that was sent. */
    void finish() {
        if (!closed) {
            closed = true;
            passOnGathered(true);
            pass(new Waiting(carrier.farewell(), 0, List.of(this::endOutput)));
            flush();
        }
    }

    void scheduleFlush() {
        if (!flushScheduled) {
            flushScheduled = true;
            Tasks.later(channel, this::flushUnlessGrowing);
        }
    }

    /** Drops what has not been written, when the connection has ended. */
    void discard() {
        closed = true;
        ReferenceCountUtil.release(gathered);
        gathered = null;
        waiting.forEach(unwritten -> ReferenceCountUtil.release(unwritten.piece()));
        waiting.clear();
        bulk.close();
    }

    /** Subscriptions deliver one message in each task, so a burst is over when a round of tasks has added nothing. */
    private void flushUnlessGrowing() {
        flushScheduled = false;
        if (burstGrew && burstBytes < WRITE_BYTES) {
            burstGrew = false;
            scheduleFlush();
        } else {
            flush();
        }
    }

    private void flush() {
        burst++;
        burstBytes = 0;
        passOnGathered(true);
        if (!whenWritten.isEmpty()) {
            List<Tasks.Task> tasks = whenWritten;
            whenWritten = new ArrayList<>();
            pass(new Waiting(Unpooled.EMPTY_BUFFER, 0, tasks));
        }
        writeWhatFits();
        channel.flush();
        bulk.noteFlush(waiting.isEmpty());
        if (waitingBytes <= MOST_WAITING_BYTES) {
            valve.release(Valve.Hold.CLIENT);
        }
        if (roomWanted && isKeepingUp()) {
            roomWanted = false;
            onRoom.run();
        }
    }

    private void sendInPieces(ByteBuf frame, boolean text) {
        passOnGathered(true);
        bulk.add(frame.readableBytes());
        while (frame.isReadable()) {
            boolean first = frame.readerIndex() == 0;
            ByteBuf piece = frame.readRetainedSlice(Math.min(frame.readableBytes(), WRITE_BYTES));
            pass(new Waiting(carrier.wrap(piece, text, first, !frame.isReadable()), 0, List.of()));
        }
        frame.release();
    }

    private void passOnGathered(boolean text) {
        ByteBuf frames = gathered;
        gathered = null;
        if (frames != null) {
            pass(new Waiting(carrier.wrap(frames, text, true, true), frames.readableBytes(), List.of()));
        }
    }

    private void pass(Waiting next) {
        waiting.add(next);
        waitingBytes += next.bytes();
        writeWhatFits();
        if (waitingBytes > MOST_WAITING_BYTES) {
            valve.hold(Valve.Hold.CLIENT);
        }
    }

    private void writeWhatFits() {
        while (!waiting.isEmpty() && channel.isWritable()) {
            Waiting next = waiting.remove();
            waitingBytes -= next.bytes();
            bulk.noteProgress();
            if (next.whenWritten().isEmpty()) {
                channel.write(next.piece(), channel.voidPromise());
            } else {
                channel.write(next.piece()).addListener(written -> {
                    if (written.isSuccess()) {
                        next.whenWritten().forEach(task -> Tasks.now(channel, task));
                    }
                });
            }
        }
    }

    private void endOutput() {
        SslHandler tls = channel.pipeline().get(SslHandler.class);
        (tls == null ? channel.newSucceededFuture() : tls.closeOutbound())
                .addListener(ended -> ((DuplexChannel) channel).shutdownOutput());
    }
}
