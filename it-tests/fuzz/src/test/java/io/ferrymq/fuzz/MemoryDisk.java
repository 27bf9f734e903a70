package io.ferrymq.fuzz;

import io.ferrymq.store.Scheduler;
import io.ferrymq.store.disk.Disk;
import io.ferrymq.store.disk.DiskFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Files in memory, which are quick enough to make anew for each input. Used by one thread. */
public final class MemoryDisk implements Disk {
    /** Runs no upkeep, so that an input always has the same effect. */
    public static final Scheduler NO_TIME = new Scheduler() {
        @Override
        public long now() {
            return 0;
        }

        @Override
        public void schedule(Runnable task, long delayMillis) {}
    };

    private final Map<String, MemoryFile> files = new TreeMap<>();

    public MemoryDisk copy() {
        MemoryDisk copy = new MemoryDisk();
        files.forEach((name, file) -> copy.put(name, file.bytes));
        return copy;
    }

    public byte[] get(String name) {
        return files.get(name).bytes.clone();
    }

    public void put(String name, byte[] bytes) {
        create(name).bytes = bytes.clone();
    }

    @Override
    public List<String> list() {
        return List.copyOf(files.keySet());
    }

    @Override
    public DiskFile open(String name) throws IOException {
        if (!files.containsKey(name)) {
            throw new NoSuchFileException(name);
        }
        return files.get(name);
    }

    @Override
    public MemoryFile create(String name) {
        files.put(name, new MemoryFile());
        return files.get(name);
    }

    @Override
    public void rename(String from, String to) {
        files.put(to, files.remove(from));
    }

    @Override
    public void delete(String name) {
        files.remove(name);
    }

    @Override
    public void syncNames() {}

    @Override
    public long usableBytes() {
        return 1L << 40;
    }

    @Override
    public String describe(String name) {
        return name;
    }

    @Override
    public void close() {}

    public static final class MemoryFile implements DiskFile {
        private byte[] bytes = {};

        @Override
        public long size() {
            return bytes.length;
        }

        @Override
        public void read(ByteBuffer into, long offset) throws EOFException {
            if (offset + into.remaining() > bytes.length) {
                throw new EOFException();
            }
            into.put(bytes, (int) offset, into.remaining());
        }

        @Override
        public void writeDurably(ByteBuffer from, long offset) {
            int end = Math.toIntExact(offset + from.remaining());
            bytes = end > bytes.length ? Arrays.copyOf(bytes, end) : bytes;
            from.get(bytes, (int) offset, from.remaining());
        }

        @Override
        public void close() {}
    }
}
