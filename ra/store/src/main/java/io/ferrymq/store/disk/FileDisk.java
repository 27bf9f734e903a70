package io.ferrymq.store.disk;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;

/** A real directory, locked against every other broker. */
public final class FileDisk implements Disk {
    /** Windows cannot open a directory to sync it, and journals names by itself. */
    private static final boolean SYNCS_DIRECTORIES =
            FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

    private final Path directory;
    private final DirectoryLock lock;

    private FileDisk(Path directory, DirectoryLock lock) {
        this.directory = directory;
        this.lock = lock;
    }

    /** Locks the directory, which is created if it is missing. */
    public static FileDisk open(Path directory) throws IOException {
        Path real = create(directory);
        return new FileDisk(real, DirectoryLock.acquire(real));
    }

    /** Creates the directory durably if it is missing, and returns its real path. */
    public static Path create(Path directory) throws IOException {
        Path absolute = directory.toAbsolutePath();
        Path parent = absolute.getParent();
        if (parent != null && !Files.isDirectory(absolute)) {
            Path realParent = create(parent);
            Files.createDirectories(absolute);
            sync(realParent);
        }
        return absolute.toRealPath();
    }

    /** Replaces a file atomically and durably, with one that only its owner can read. */
    public static void replace(Path file, byte[] content) throws IOException {
        Path directory = create(requireNonNull(file.toAbsolutePath().getParent()));
        Path next = Files.createTempFile(directory, "replacement", null);
        try (DiskFile out = new ChannelFile(next, StandardOpenOption.WRITE)) {
            out.writeDurably(ByteBuffer.wrap(content), 0);
        }
        Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        sync(directory);
    }

    /** Gives a file that has been synced a name that is still free, in the same directory, durably. */
    public static void publish(Path file, Path name) throws IOException {
        Files.move(file, name);
        sync(requireNonNull(name.toAbsolutePath().getParent()));
    }

    @Override
    public List<String> list() throws IOException {
        return namesIn(directory);
    }

    public static List<String> namesIn(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    @Override
    public DiskFile open(String name) throws IOException {
        return new ChannelFile(directory.resolve(name), StandardOpenOption.WRITE);
    }

    @Override
    public DiskFile create(String name) throws IOException {
        delete(name);
        Files.createFile(directory.resolve(name));
        return open(name);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Files.move(directory.resolve(from), directory.resolve(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(String name) throws IOException {
        Files.deleteIfExists(directory.resolve(name));
    }

    @Override
    public void syncNames() throws IOException {
        sync(directory);
    }

    @Override
    public long usableBytes() {
        return directory.toFile().getUsableSpace();
    }

    @Override
    public String describe(String name) {
        return directory.resolve(name).toString();
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    /** Makes the creations, renames and deletions in a directory durable. */
    public static void sync(Path directory) throws IOException {
        if (SYNCS_DIRECTORIES) {
            try (ChannelFile names = new ChannelFile(directory, StandardOpenOption.READ)) {
                names.sync();
            }
        }
    }
}
