package io.ferrymq.store.log;

import io.ferrymq.store.Change;
import io.ferrymq.store.Changes;
import io.ferrymq.store.Scheduler;
import io.ferrymq.store.Store;
import io.ferrymq.store.disk.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/**
 * Fills an empty directory with entries. Its manifest has another name until it is finished, so no broker starts on half of
 * them. Owned by the thread that made it.
 */
public final class NewLog implements Closeable {
    private static final String UNFINISHED = Manifest.FILE + ".unfinished";

    /** Nothing is reclaimed in a new log, and its first start makes the indexes. */
    private static final class NoUpkeep implements Scheduler {
        @Override
        public long now() {
            return 0;
        }

        @Override
        public void schedule(Runnable task, long delayMillis) {}
    }

    private final Disk disk;
    private final Store store;
    private long ticket;

    /** Takes over the disk. */
    public NewLog(Disk disk) throws IOException {
        this.disk = disk;
        store = LogStore.open(disk, new NoUpkeep(), LogStore.DEFAULT_SEGMENT_BYTES);
        try {
            store.start(unused -> {});
            // A directory with neither a manifest nor a segment would pass for a new one.
            store.sync(store.append(new Changes().remove(0)));
            rename(Manifest.FILE, UNFINISHED);
        } catch (IOException | RuntimeException e) {
            store.close();
            throw e;
        }
    }

    /** Tells whether a directory with these files holds a new log that was never finished. */
    public static boolean isUnfinished(List<String> names) {
        return names.contains(UNFINISHED) && !names.contains(Manifest.FILE);
    }

    /** Deletes the files of an unfinished log. Its manifest goes last, so this can be interrupted and repeated. */
    public static void discard(Disk disk) throws IOException {
        for (String name : disk.list()) {
            if (Segments.FILE_NAME.matcher(name).matches() || name.endsWith(Spares.SUFFIX)) {
                disk.delete(name);
            }
        }
        disk.syncNames();
        disk.delete(UNFINISHED);
    }

    public void add(Change change) throws IOException {
        ticket = store.append(new Changes().add(change));
        store.syncIfBehind();
    }

    public void finish() throws IOException {
        store.sync(ticket);
        rename(UNFINISHED, Manifest.FILE);
    }

    @Override
    public void close() throws IOException {
        store.close();
    }

    private void rename(String from, String to) throws IOException {
        disk.rename(from, to);
        disk.syncNames();
    }
}
