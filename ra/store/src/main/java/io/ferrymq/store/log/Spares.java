package io.ferrymq.store.log;

import io.ferrymq.store.disk.Disk;
import io.ferrymq.store.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Files that are ready to become segments. Their blocks are already written, so that syncing a batch changes no
 * metadata and needs no free space. Those beyond two are the surplus, which a backlog that shrinks leaves for a few
 * seconds in case it grows again. The monitor guards the list; a file is filled outside it.
 */
final class Spares {
    static final String SUFFIX = ".spare";
    private static final Pattern FILE_NAME = Pattern.compile("(\\d{1,18})\\.spare");
    private static final int MOST_KEPT = 2;
    /** Filling in small synced steps keeps the disk available for commits. */
    private static final int FILL_STEP_BYTES = 1 << 20;

    private static final ByteBuffer ZEROS =
            ByteBuffer.allocateDirect(FILL_STEP_BYTES / 16).asReadOnlyBuffer();

    private final Disk disk;
    private final Deque<String> ready = new ArrayDeque<>();
    private int fewestSinceTrim;
    private final AtomicLong lastNumber = new AtomicLong();

    /** Held while a spare is made, so that whoever needs one waits for it instead of making a second. */
    private final Object filling = new Object();

    Spares(Disk disk) {
        this.disk = disk;
    }

    /** Keeps the spares that an earlier run left fit for use, since on a full disk no others could be made. */
    void takeStock(Manifest manifest) throws IOException {
        for (String name : disk.list()) {
            Matcher matcher = FILE_NAME.matcher(name);
            if (matcher.matches() && count() < MOST_KEPT && secureIfFit(name, manifest)) {
                lastNumber.accumulateAndGet(Long.parseLong(matcher.group(1)), Math::max);
                add(name);
            } else if (name.endsWith(SUFFIX)) {
                disk.delete(name);
            }
        }
    }

    /** Makes a spare, unless there is one. */
    void replenish(int capacity) throws IOException {
        synchronized (filling) {
            if (count() == 0) {
                keep(create(capacity));
            }
        }
    }

    /** Gives a file of at least this capacity the name, making one on the spot if need be. */
    void moveTo(String name, int capacity) throws IOException {
        String spare = pollIfOver(0);
        while (spare == null) {
            replenish(capacity);
            spare = pollIfOver(0);
        }
        try (DiskFile file = disk.open(spare)) {
            fill(file, capacity);
        }
        disk.rename(spare, name);
        disk.syncNames();
    }

    /** Keeps a dead segment's file as a spare. */
    void recycle(String name) throws IOException {
        String spare = newName();
        disk.rename(name, spare);
        keep(spare);
    }

    /** Deletes the surplus that has lain unused since the last call, and tells whether any remains. */
    boolean trim() throws IOException {
        for (int unused = beginPeriod(); unused > MOST_KEPT; unused--) {
            deleteOneOfSurplus();
        }
        return count() > MOST_KEPT;
    }

    /** Tells whether there was any. */
    boolean deleteSurplus() throws IOException {
        boolean any = false;
        while (deleteOneOfSurplus()) {
            any = true;
        }
        return any;
    }

    /** Leaves out the surplus. */
    int countKept() {
        return Math.min(count(), MOST_KEPT);
    }

    private boolean deleteOneOfSurplus() throws IOException {
        String spare = pollIfOver(MOST_KEPT);
        if (spare != null) {
            disk.delete(spare);
        }
        return spare != null;
    }

    /** A power cut must not take the spare away, since the disk may be full by then. */
    private void keep(String name) throws IOException {
        add(name);
        disk.syncNames();
    }

    private boolean secureIfFit(String name, Manifest manifest) throws IOException {
        try (DiskFile file = disk.open(name)) {
            if (file.size() < manifest.capacity(manifest.last() + 1) || file.size() > manifest.segmentBytes()) {
                return false;
            }
            // If a backup was restored around it, it may hold batches for positions that the log has yet to reach.
            ByteBuffer firstPosition = file.read(0, Long.BYTES);
            if (Position.segment(firstPosition.getLong(0)) > manifest.last()) {
                return false;
            }
            // A killed process may have left its size unsynced.
            file.writeDurably(firstPosition, 0);
            return true;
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
        for (long size = file.size(); size < capacity; ) {
            long end = Math.min(size - size % ZEROS.capacity() + ZEROS.capacity(), capacity);
            ByteBuffer zeros = ZEROS.slice(0, (int) (end - size));
            if (end == capacity || end % FILL_STEP_BYTES == 0) {
                file.writeDurably(zeros, size);
            } else {
                file.write(zeros, size);
            }
            size = end;
        }
    }

    private String newName() {
        return lastNumber.incrementAndGet() + SUFFIX;
    }

    synchronized int count() {
        return ready.size();
    }

    private synchronized void add(String name) {
        ready.add(name);
    }

    private synchronized int beginPeriod() {
        int fewest = fewestSinceTrim;
        fewestSinceTrim = ready.size();
        return fewest;
    }

    private synchronized @Nullable String pollIfOver(int count) {
        if (ready.size() <= count) {
            return null;
        }
        fewestSinceTrim = Math.min(fewestSinceTrim, ready.size() - 1);
        return ready.remove();
    }
}
