package io.ferrymq.store.log;

import io.ferrymq.store.disk.Disk;
import io.ferrymq.store.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Files that are ready to become segments. Their blocks are already written, so that syncing a batch changes no
 * metadata and needs no free space. The monitor guards the list; a file is filled outside it.
 */
final class Spares {
    static final String SUFFIX = ".spare";
    private static final int MOST_KEPT = 2;
    /** Filling in small synced steps keeps the disk available for commits. */
    private static final int FILL_STEP_BYTES = 1 << 20;

    private final Disk disk;
    private final Deque<String> ready = new ArrayDeque<>();
    private final AtomicLong lastNumber = new AtomicLong();

    /** Held while a spare is made, so that whoever needs one waits for it instead of making a second. */
    private final Object filling = new Object();

    /** Starts with none: a spare from before a crash may be half filled. */
    Spares(Disk disk) throws IOException {
        this.disk = disk;
        for (String name : disk.list()) {
            if (name.endsWith(SUFFIX)) {
                disk.delete(name);
            }
        }
    }

    /** Makes a spare, unless there is one. */
    void replenish(int capacity) throws IOException {
        synchronized (filling) {
            if (count() == 0) {
                add(create(capacity));
            }
        }
    }

    /** Gives a file of at least this capacity the name, making one on the spot if need be. */
    void moveTo(String name, int capacity) throws IOException {
        String spare = poll();
        while (spare == null) {
            replenish(capacity);
            spare = poll();
        }
        try (DiskFile file = disk.open(spare)) {
            fill(file, capacity);
        }
        disk.rename(spare, name);
        disk.syncNames();
    }

    /** Keeps a dead segment's file as a spare, or deletes it. */
    void recycle(String name, boolean hasTheRightSize) throws IOException {
        if (hasTheRightSize && count() < MOST_KEPT) {
            String spare = newName();
            disk.rename(name, spare);
            add(spare);
        } else {
            disk.delete(name);
        }
    }

    private String create(int capacity) throws IOException {
        String name = newName();
        try (DiskFile file = disk.create(name)) {
            fill(file, capacity);
        } catch (IOException e) {
            disk.delete(name);
            throw e;
        }
        return name;
    }

    private static void fill(DiskFile file, int capacity) throws IOException {
        long size = file.size();
        ByteBuffer zeros = ByteBuffer.allocate((int) Math.min(FILL_STEP_BYTES, Math.max(capacity - size, 0)));
        for (; size < capacity; size += zeros.limit()) {
            file.writeDurably(zeros.clear().limit((int) Math.min(zeros.capacity(), capacity - size)), size);
        }
    }

    private String newName() {
        return lastNumber.incrementAndGet() + SUFFIX;
    }

    private synchronized int count() {
        return ready.size();
    }

    private synchronized void add(String name) {
        ready.add(name);
    }

    private synchronized @Nullable String poll() {
        return ready.poll();
    }
}
