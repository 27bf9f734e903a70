package io.ferrymq.server.stomp;

import io.ferrymq.server.port.FragmentBudget;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.util.ReferenceCountUtil;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a connection is read. It stands before every decoder, so it counts the bytes of an unfinished frame
 * against the broker's budget whichever of them holds those bytes, and none of them can ask for more behind its back.
 */
final class Valve extends ChannelDuplexHandler {
    /** No less than one read, so that what follows a frame in the same read is never counted. */
    private static final int FREE_BYTES = 64 * 1024;

    /** Why nothing is read just now. */
    enum Hold {
        /** The password is being checked. */
        LOG_IN,
        /** Many receipts wait for a sync. */
        DISK,
        /** The client has many receipts left to read. */
        CLIENT,
        /** The broker holds too much of unfinished frames. What has been read is still decoded. */
        ROOM
    }

    /** Goes down the connection's pipeline. */
    enum Signal {
        /** A hold has ended. */
        OPENED
    }

    private final Channel channel;
    private final FragmentBudget.Share share;
    private final Set<Hold> holds = EnumSet.noneOf(Hold.class);
    private boolean admitted;
    private boolean shut;
    private long unfinishedBytes;
    private long countedBytes;
    /** Since the last check of progress. */
    private long arrivedBytes;

    private boolean wasHeld;
    private @Nullable Future<?> progressCheck;

    Valve(Channel channel, FragmentBudget budget) {
        this.channel = channel;
        share = budget.new Share(() -> Tasks.later(channel, () -> release(Hold.ROOM)));
    }

    /** From now on, a frame may be large. */
    void admit() {
        admitted = true;
        release(Hold.LOG_IN);
    }

    void hold(Hold reason) {
        if (!shut && holds.add(reason)) {
            channel.config().setAutoRead(false);
        }
    }

    void release(Hold reason) {
        if (holds.remove(reason)) {
            wasHeld = true;
            Tasks.later(channel, this::resume);
        }
    }

    /** Drops all further input. Closing on a client that is still sending would reset it, and lose the last frame. */
    void shut() {
        shut = true;
        holds.clear();
        share.close();
        channel.config().setAutoRead(true);
    }

    boolean isShut() {
        return shut;
    }

    boolean letsFramesThrough() {
        return !shut && (holds.isEmpty() || (holds.size() == 1 && holds.contains(Hold.ROOM)));
    }

    /** Tells whether it is the broker's doing that nothing is heard of the client. */
    boolean excusesSilence() {
        return !holds.isEmpty() && !holds.contains(Hold.CLIENT);
    }

    void frameEnded(int bytesLeft) {
        unfinishedBytes = bytesLeft;
        if (countedBytes > 0 && bytesLeft <= FREE_BYTES) {
            count(0);
        }
    }

    /** These bytes were no part of a frame. */
    void discount(int bytes) {
        unfinishedBytes = Math.max(unfinishedBytes - bytes, 0);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
        if (shut) {
            ReferenceCountUtil.release(bytes);
            return;
        }
        int count = ((ByteBuf) bytes).readableBytes();
        unfinishedBytes += count;
        arrivedBytes += count;
        context.fireChannelRead(bytes);
        if (unfinishedBytes > FREE_BYTES && letsFramesThrough()) {
            askForRoom();
        }
    }

    /** A decoder that has too little to decode asks for more, even while reading is off. */
    @Override
    public void read(ChannelHandlerContext context) {
        if (holds.isEmpty()) {
            context.read();
        }
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        shut = true;
        share.close();
        if (progressCheck != null) {
            progressCheck.cancel(false);
        }
    }

    private void askForRoom() {
        if (!admitted) {
            refuse("A frame before the log-in may not have " + unfinishedBytes + " bytes.");
            return;
        }
        count(unfinishedBytes);
        if (!share.mayGrow()) {
            hold(Hold.ROOM);
        }
        if (progressCheck == null) {
            watchProgress();
        }
    }

    private void count(long bytes) {
        countedBytes = bytes;
        share.holds(bytes);
    }

    private void resume() {
        if (!shut) {
            // If its turn to overdraw the budget has come and is not needed any more, this passes it on.
            count(countedBytes);
            channel.pipeline().fireUserEventTriggered(Signal.OPENED);
            channel.config().setAutoRead(holds.isEmpty());
        }
    }

    /**
     * A client could otherwise keep its part of the budget, and others waiting, for ever. So could one that counted a
     * body too long, whose heart-beats then trickle into it.
     */
    private void watchProgress() {
        arrivedBytes = 0;
        wasHeld = false;
        progressCheck =
                channel.eventLoop().schedule(this::checkProgress, Connection.PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    private void checkProgress() {
        progressCheck = null;
        if (shut || countedBytes == 0) {
            return;
        }
        if (wasHeld || excusesSilence() || arrivedBytes >= (share.isAwaited() ? FREE_BYTES : 1)) {
            watchProgress();
        } else if (arrivedBytes > 0) {
            refuse("Only " + arrivedBytes + " more bytes of a large frame came in " + Connection.PATIENCE_SECONDS
                    + " seconds, and others wait for its memory.");
        } else {
            refuse("A large frame was begun, and nothing more came for " + Connection.PATIENCE_SECONDS + " seconds.");
        }
    }

    private void refuse(String why) {
        channel.pipeline().fireExceptionCaught(new FrameException(why));
    }
}
