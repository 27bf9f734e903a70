package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Outgoing;
import io.ferrymq.protocol.wire.Request;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The writing half of a {@link Wire}. Requests are posted to a buffer, in order and without blocking. A caller who
 * waits for the reply writes the buffer itself; the rest is left to a background thread, which gathers a stream of
 * small requests into few writes. The lock guards the buffer, and is never held during a write.
 *
 * <p>A failed write only closes the wire. Its reader then tells everybody.
 */
final class Outlet {
    /** A sender who finds this much unwritten waits, which is how the broker's pace reaches the producer. */
    private static final int MOST_UNWRITTEN_BYTES = 256 * 1024;
    /** A sender who is back this soon after a write is streaming, and gains by leaving the next write to the thread. */
    private static final long STREAMING_NANOS = 30_000;

    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    private static final int INITIAL_BUFFER_BYTES = 1024;

    /** What the thread does when the time for the next tick comes. */
    private enum Tick {
        /** It does not wake for it. */
        OFF,
        WANTED,
        /** It looks once more after each tick, so that a busy connection need not wake it to ask for the next. */
        STANDING_BY
    }

    private final OutputStream out;
    private final Runnable closeWire;
    private final long heartbeatNanos;
    private final AtomicInteger lastStream = new AtomicInteger();
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition work = lock.newCondition();
    private final Condition written = lock.newCondition();
    private ByteWriter unwritten = new ByteWriter(INITIAL_BUFFER_BYTES);
    private ByteWriter spare = new ByteWriter(INITIAL_BUFFER_BYTES);
    private boolean writing;
    private boolean writeWanted;
    private boolean stopped;
    private long lastWrite = System.nanoTime();
    private long nextTick;

    /** Is also read without the lock. */
    private volatile Tick tick = Tick.OFF;

    Outlet(OutputStream out, Runnable closeWire, int heartbeatMillis) {
        this.out = out;
        this.closeWire = closeWire;
        heartbeatNanos = TimeUnit.MILLISECONDS.toNanos(heartbeatMillis);
    }

    /** Queues a small request, which goes out with the next write. */
    void post(Request request) {
        post(new Outgoing(request::write));
    }

    /** Queues a request of any size, once there is room. Others' requests may go between the fragments of a large one. */
    void postWhenThereIsRoom(Outgoing body) {
        if (body.fitsInFrame()) {
            awaitRoom();
            post(body);
            return;
        }
        int stream = lastStream.incrementAndGet();
        while (body.hasFrames()) {
            awaitRoom();
            locked(() -> body.writeFragment(stream, unwritten::putRaw));
            flush();
        }
    }

    /** Writes what has been posted, unless somebody is writing; the thread then does it next. */
    void flush() {
        lock.lock();
        try {
            flushOrLeaveToThread(writing);
        } finally {
            lock.unlock();
        }
    }

    /** The same, for a caller who awaits no reply and may have more to send. */
    void flushOrGather() {
        lock.lock();
        try {
            flushOrLeaveToThread(writing || writeWanted || System.nanoTime() - lastWrite < STREAMING_NANOS);
        } finally {
            lock.unlock();
        }
    }

    /** Writes what was left to the thread, for a caller who has nothing more to send. */
    void flushWhatIsWanted() {
        locked(() -> {
            if (writeWanted && !writing) {
                write();
            }
        });
    }

    /** Has the thread write what has been posted, for a caller who must not block. */
    void flushInBackground() {
        locked(() -> flushOrLeaveToThread(true));
    }

    /** Makes the thread run its tick soon, and then flush. An idle connection has no ticks, only heartbeats. */
    void requestTick() {
        if (tick != Tick.WANTED) {
            locked(() -> {
                if (tick == Tick.OFF) {
                    nextTick = System.nanoTime() + TICK_NANOS;
                    work.signal();
                }
                tick = Tick.WANTED;
            });
        }
    }

    void stop() {
        locked(() -> {
            stopped = true;
            work.signal();
            written.signalAll();
        });
    }

    /** The thread's loop. The tick runs outside the lock. */
    void run(Runnable onTick) {
        while (workUntilTick()) {
            onTick.run();
            flush();
        }
    }

    /** Returns false once the outlet has stopped. */
    private boolean workUntilTick() {
        lock.lock();
        try {
            while (!stopped) {
                long now = System.nanoTime();
                long untilHeartbeat = writing ? heartbeatNanos : lastWrite + heartbeatNanos - now;
                if (tick != Tick.OFF && nextTick - now <= 0) {
                    nextTick = now + TICK_NANOS;
                    if (tick == Tick.WANTED) {
                        tick = Tick.STANDING_BY;
                        return true;
                    }
                    tick = Tick.OFF;
                } else if (writeWanted && !writing) {
                    write();
                } else if (untilHeartbeat <= 0) {
                    post(new Request(Request.NO_REPLY, new Command.Heartbeat()));
                    write();
                } else {
                    sleep(tick == Tick.OFF ? untilHeartbeat : Math.min(nextTick - now, untilHeartbeat));
                }
            }
            return false;
        } finally {
            lock.unlock();
        }
    }

    private void flushOrLeaveToThread(boolean leave) {
        if (unwritten.size() == 0) {
            return;
        }
        if (!leave) {
            write();
        } else if (!writeWanted) {
            writeWanted = true;
            signalIfWriteIsDue();
        }
    }

    /** Called with the lock held once, which it gives up meanwhile. */
    private void write() {
        ByteWriter batch = unwritten;
        unwritten = spare;
        spare = batch;
        writing = true;
        writeWanted = false;
        written.signalAll();
        lock.unlock();
        try {
            out.write(batch.view().array(), 0, batch.size());
        } catch (IOException e) {
            closeWire.run();
        } finally {
            lock.lock();
        }
        batch.clear();
        writing = false;
        lastWrite = System.nanoTime();
        signalIfWriteIsDue();
    }

    private void signalIfWriteIsDue() {
        if (writeWanted && !writing) {
            work.signal();
        }
    }

    private void post(Outgoing body) {
        locked(() -> {
            if (!stopped) {
                body.writeWhole(unwritten::putRaw);
            }
        });
    }

    private void awaitRoom() {
        locked(() -> {
            while (unwritten.size() >= MOST_UNWRITTEN_BYTES && !stopped) {
                flushOrLeaveToThread(true);
                written.awaitUninterruptibly();
            }
        });
    }

    @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
    private void sleep(long nanos) {
        try {
            work.awaitNanos(nanos);
        } catch (InterruptedException e) {
            // Only stop() ends this thread.
        }
    }

    private void locked(Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }
}
