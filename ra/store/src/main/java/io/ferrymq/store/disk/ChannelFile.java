package io.ferrymq.store.disk;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * A real file. Application threads do the store's I/O, and interrupting one closes a {@link FileChannel} for everyone,
 * so each operation can be repeated on a channel that was opened again. The monitor guards the reopening.
 */
final class ChannelFile implements DiskFile {
    /** The JDK copies a heap buffer through a direct one of the same size, which the thread then keeps. */
    private static final int MAX_HEAP_TRANSFER_BYTES = 256 * 1024;

    private interface Operation {
        long run(FileChannel channel) throws IOException;
    }

    private final Path path;
    private final OpenOption access;
    private volatile FileChannel channel;
    private boolean closed;

    ChannelFile(Path path, OpenOption access) throws IOException {
        this.path = path;
        this.access = access;
        channel = FileChannel.open(path, StandardOpenOption.READ, access);
    }

    @Override
    public long size() throws IOException {
        return perform(FileChannel::size);
    }

    @Override
    public void read(ByteBuffer into, long offset) throws IOException {
        for (long at = offset; into.hasRemaining(); ) {
            long from = at;
            int count = (int) perform(file -> file.read(nextTransfer(into), from));
            if (count < 0) {
                throw new EOFException(path + " ends at offset " + at);
            }
            into.position(into.position() + count);
            at += count;
        }
    }

    @Override
    public void write(ByteBuffer from, long offset) throws IOException {
        write(from, offset, false);
    }

    @Override
    public void writeDurably(ByteBuffer from, long offset) throws IOException {
        write(from, offset, true);
    }

    private void write(ByteBuffer from, long offset, boolean durably) throws IOException {
        // An interrupt may hide a failed sync, after which the kernel drops the data; so the write is repeated too.
        perform(file -> {
            ByteBuffer rest = from.slice();
            while (rest.hasRemaining()) {
                rest.position(rest.position() + file.write(nextTransfer(rest), offset + rest.position()));
            }
            if (durably) {
                file.force(false);
            }
            return 0;
        });
        from.position(from.limit());
    }

    void sync() throws IOException {
        perform(file -> {
            file.force(true);
            return 0;
        });
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        channel.close();
    }

    private static ByteBuffer nextTransfer(ByteBuffer buffer) {
        int length = buffer.isDirect() ? buffer.remaining() : Math.min(buffer.remaining(), MAX_HEAP_TRANSFER_BYTES);
        return buffer.slice(buffer.position(), length);
    }

    private long perform(Operation operation) throws IOException {
        boolean interrupted = false;
        try {
            while (true) {
                interrupted |= Thread.interrupted();
                try {
                    return operation.run(channel);
                } catch (ClosedChannelException e) {
                    reopen(e);
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private synchronized void reopen(ClosedChannelException cause) throws IOException {
        if (closed) {
            throw cause;
        }
        if (!channel.isOpen()) {
            channel = FileChannel.open(path, StandardOpenOption.READ, access);
        }
    }
}
