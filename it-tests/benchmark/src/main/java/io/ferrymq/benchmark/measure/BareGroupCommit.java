package io.ferrymq.benchmark.measure;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * The disk's limit for callers that each wait for a small record of their own to be synced. One waiting caller writes
 * for all who wait, into a preallocated file, and then wakes them.
 *
 * <p>This object's monitor guards {@code waiting} and {@code writing}; the file belongs to the caller who is writing.
 */
public final class BareGroupCommit implements Closeable {
    private static final int RECORD_BYTES = 64;
    private static final int PAGE_BYTES = 4096;
    private static final int FILE_BYTES = 16 << 20;

    private enum Turn {
        WAIT,
        WRITE,
        DONE
    }

    private static final class Caller {
        final Thread thread = Thread.currentThread();
        volatile Turn turn = Turn.WAIT;

        void give(Turn next) {
            turn = next;
            if (thread != Thread.currentThread()) {
                LockSupport.unpark(thread);
            }
        }
    }

    private final Path path;
    private final FileChannel file;
    private final ByteBuffer page = ByteBuffer.allocateDirect(PAGE_BYTES);
    private List<Caller> waiting = new ArrayList<>();
    private boolean writing;

    public BareGroupCommit(Path path) throws IOException {
        this.path = path;
        file = FileChannel.open(path, CREATE, WRITE);
        while (file.position() < FILE_BYTES) {
            file.write(page.clear());
        }
        file.force(true);
    }

    /** For up to 64 callers, whose records fit in one page. */
    public Load load(int callers) {
        return records -> Callers.time(callers, records, number -> commit());
    }

    private void commit() throws IOException {
        Caller caller = join();
        while (caller.turn == Turn.WAIT) {
            LockSupport.park();
        }
        if (caller.turn == Turn.WRITE) {
            List<Caller> group = takeGroup();
            try {
                writeAndSync(group.size());
            } finally {
                group.forEach(member -> member.give(Turn.DONE));
                handOver();
            }
        }
    }

    private synchronized Caller join() {
        Caller caller = new Caller();
        waiting.add(caller);
        if (!writing) {
            handOver();
        }
        return caller;
    }

    private synchronized List<Caller> takeGroup() {
        List<Caller> group = waiting;
        waiting = new ArrayList<>();
        return group;
    }

    private synchronized void handOver() {
        writing = !waiting.isEmpty();
        if (writing) {
            waiting.get(0).give(Turn.WRITE);
        }
    }

    private void writeAndSync(int records) throws IOException {
        if (file.position() + PAGE_BYTES > FILE_BYTES) {
            file.position(0);
        }
        file.write(page.clear().limit(records * RECORD_BYTES));
        file.force(false);
    }

    @Override
    public void close() throws IOException {
        file.close();
        Files.delete(path);
    }
}
