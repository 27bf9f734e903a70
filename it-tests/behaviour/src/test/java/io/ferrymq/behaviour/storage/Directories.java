package io.ferrymq.behaviour.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ferrymq.store.Scheduler;
import io.ferrymq.store.disk.FileDisk;
import io.ferrymq.store.log.LogStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the tests do with whole data directories. */
public final class Directories {
    /** The first segment then has 4 KiB, and the next ones 8, 16 and 32. */
    private static final int SEGMENT_BYTES = 128 * 1024;

    private static final Scheduler NO_UPKEEP = new Scheduler() {
        @Override
        public long now() {
            return 0;
        }

        @Override
        public void schedule(Runnable task, long delayMillis) {}
    };

    private Directories() {}

    /** Opens the store, and closes it before anything is written to its log. */
    static void openAndClose(Path directory, int segmentBytes) throws IOException {
        LogStore.open(FileDisk.open(directory), NO_UPKEEP, segmentBytes).close();
    }

    /** Makes an empty data directory whose segments are so small that a few messages fill several. */
    static Path withSmallSegments(Path directory) throws IOException {
        openAndClose(directory, SEGMENT_BYTES);
        return directory.toRealPath();
    }

    static List<String> namesIn(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    /** Returns each file's bytes, as one character each. */
    public static SortedMap<String, String> read(Path directory) throws IOException {
        return read(directory, name -> true);
    }

    static Path write(SortedMap<String, String> files, Path directory) throws IOException {
        Files.createDirectories(directory);
        for (String name : files.keySet()) {
            Files.writeString(directory.resolve(name), files.get(name), ISO_8859_1);
        }
        return directory.toRealPath();
    }

    /** Returns the files that hold data, without those that a start may replace at will. */
    static SortedMap<String, String> readData(Path directory) throws IOException {
        return read(directory, name -> !name.equals("lock") && !name.endsWith(".spare"));
    }

    private static SortedMap<String, String> read(Path directory, Predicate<String> wanted) throws IOException {
        SortedMap<String, String> files = new TreeMap<>();
        for (String name : namesIn(directory)) {
            if (wanted.test(name)) {
                files.put(name, Files.readString(directory.resolve(name), ISO_8859_1));
            }
        }
        return files;
    }

    static String flip(String content, int offset, int mask) {
        char[] bytes = content.toCharArray();
        bytes[offset] = (char) (bytes[offset] ^ mask);
        return new String(bytes);
    }

    /** Returns the content with the part of it in this range replaced by zeros. */
    static String wipe(String content, int from, int length) {
        int to = Math.min(from + length, content.length());
        return content.substring(0, from) + "\0".repeat(to - from) + content.substring(to);
    }
}
