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
import java.util.stream.Stream;

/** What the tests do with whole data directories. */
public final class Directories {
    /** The first segment then has 4 KiB, and the next ones 8, 16 and 32. */
    private static final int SEGMENT_BYTES = 128 * 1024;

    private Directories() {}

    /** Makes an empty data directory whose segments are so small that a few messages fill several. */
    static Path withSmallSegments(Path directory) throws IOException {
        Scheduler never = new Scheduler() {
            @Override
            public long now() {
                return 0;
            }

            @Override
            public void schedule(Runnable task, long delayMillis) {}
        };
        LogStore.open(FileDisk.open(directory), never, SEGMENT_BYTES).close();
        return directory.toRealPath();
    }

    static List<String> namesIn(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    /** Returns each file's bytes, as one character each. */
    public static SortedMap<String, String> read(Path directory) throws IOException {
        SortedMap<String, String> files = new TreeMap<>();
        for (String name : namesIn(directory)) {
            files.put(name, Files.readString(directory.resolve(name), ISO_8859_1));
        }
        return files;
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
        SortedMap<String, String> files = new TreeMap<>();
        for (String name : namesIn(directory)) {
            if (!name.equals("lock") && !name.endsWith(".spare")) {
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
