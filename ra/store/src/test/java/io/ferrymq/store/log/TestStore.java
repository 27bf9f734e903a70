package io.ferrymq.store.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.store.Change;
import io.ferrymq.store.Changes;
import io.ferrymq.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** A started store with small segments, on real files, whose entries hold their own key as their head. */
final class TestStore implements Closeable {
    static final int SEGMENT_BYTES = 128 * 1024;

    final Path directory;
    final ManualScheduler scheduler = new ManualScheduler();
    final WatchedDisk disk;
    final Store store;
    final Set<Long> loadedKeys = new TreeSet<>();
    final Set<Long> bodilessKeys = new TreeSet<>();
    final List<IOException> failures = new CopyOnWriteArrayList<>();

    TestStore(Path directory) throws IOException {
        this(directory, disk -> {});
    }

    TestStore(Path directory, Consumer<WatchedDisk> beforeTheStart) throws IOException {
        this.directory = directory;
        disk = new WatchedDisk(directory);
        beforeTheStart.accept(disk);
        store = LogStore.open(disk, scheduler, SEGMENT_BYTES);
        store.loadBodiless((key, head) -> bodilessKeys.add(head.getLong()));
        store.load((key, head) -> {
            assertThat(head.getLong()).isEqualTo(key);
            assertThat(loadedKeys.add(key)).isTrue();
        });
        store.start(failures::add);
    }

    static Change put(long key, byte[] body) {
        return Change.put(key, ByteBuffer.allocate(Long.BYTES).putLong(key).array(), body);
    }

    static byte[] bodyOf(long key, int length) {
        byte[] body = new byte[length];
        new Random(key).nextBytes(body);
        return body;
    }

    long append(long key, int length) throws IOException {
        return store.append(new Changes().add(put(key, bodyOf(key, length))));
    }

    void write(long key, int length) throws IOException {
        store.sync(append(key, length));
    }

    void remove(long key) throws IOException {
        store.sync(store.append(new Changes().remove(key)));
    }

    /** Copies the files as they are now, which is what a killed process leaves behind. */
    Path snapshot(Path target) throws IOException {
        Files.createDirectories(target);
        for (String name : disk.list()) {
            Files.copy(directory.resolve(name), target.resolve(name));
        }
        return target;
    }

    @Override
    public void close() throws IOException {
        store.close();
    }
}
