package io.ferrymq.store.log;

import io.ferrymq.store.disk.Disk;
import io.ferrymq.store.disk.DiskFile;
import io.ferrymq.store.disk.FileDisk;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A real directory whose syncs a test can count, hold up or fail, and whose size it can limit. */
final class WatchedDisk implements Disk {
    interface Hook {
        void run() throws IOException;
    }

    interface WriteListener {
        void written(String name, ByteBuffer bytes, long offset) throws IOException;
    }

    /** The names that a power cut could still take away. */
    final Set<String> unsyncedNames = ConcurrentHashMap.newKeySet();

    final AtomicInteger syncs = new AtomicInteger();
    final AtomicInteger reads = new AtomicInteger();
    final AtomicLong bytesRead = new AtomicLong();
    volatile Hook beforeWrite = () -> {};
    volatile WriteListener afterWrite = (name, bytes, offset) -> {};
    volatile long capacity = Long.MAX_VALUE / 2;

    private final Disk real;

    WatchedDisk(Path directory) throws IOException {
        real = FileDisk.open(directory);
    }

    @Override
    public List<String> list() throws IOException {
        return real.list();
    }

    @Override
    public DiskFile open(String name) throws IOException {
        return new WatchedFile(name, real.open(name));
    }

    @Override
    public DiskFile create(String name) throws IOException {
        unsyncedNames.add(name);
        return new WatchedFile(name, real.create(name));
    }

    @Override
    public void rename(String from, String to) throws IOException {
        real.rename(from, to);
        unsyncedNames.add(to);
    }

    @Override
    public void delete(String name) throws IOException {
        real.delete(name);
    }

    @Override
    public void syncNames() throws IOException {
        real.syncNames();
        unsyncedNames.clear();
    }

    @Override
    public long usableBytes() throws IOException {
        return capacity - usedBytes();
    }

    long usedBytes() throws IOException {
        return list().stream()
                .mapToLong(name -> new File(describe(name)).length())
                .sum();
    }

    @Override
    public String describe(String name) {
        return real.describe(name);
    }

    @Override
    public void close() throws IOException {
        real.close();
    }

    private final class WatchedFile implements DiskFile {
        private final String name;
        private final DiskFile file;

        WatchedFile(String name, DiskFile file) {
            this.name = name;
            this.file = file;
        }

        @Override
        public long size() throws IOException {
            return file.size();
        }

        @Override
        public void read(ByteBuffer into, long offset) throws IOException {
            reads.incrementAndGet();
            bytesRead.addAndGet(into.remaining());
            file.read(into, offset);
        }

        @Override
        public void writeDurably(ByteBuffer from, long offset) throws IOException {
            beforeWrite.run();
            long growth = offset + from.remaining() - size();
            if (growth > 0 && growth > usableBytes()) {
                throw new IOException("No space left on device");
            }
            ByteBuffer bytes = from.duplicate();
            file.writeDurably(from, offset);
            afterWrite.written(name, bytes, offset);
            syncs.incrementAndGet();
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
