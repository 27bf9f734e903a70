package io.ferrymq.store.disk;

import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Instant;

/**
 * Keeps a second broker out of a data directory, and tells it who the holder is.
 *
 * <p>Closing any descriptor of a file drops the whole process's POSIX lock on it, so another copy of Ferry in this JVM
 * must find out without opening the file. It looks in the system properties, which all class loaders share.
 */
final class DirectoryLock implements Closeable {
    private static final String FILE = "lock";
    /** Far past the holder's name, which must stay readable where locks are mandatory. */
    private static final long LOCKED_BYTE = 1 << 20;

    private final String property;
    private final RandomAccessFile file;

    private DirectoryLock(String property, RandomAccessFile file) {
        this.property = property;
        this.file = file;
    }

    static DirectoryLock acquire(Path directory) throws IOException {
        String property = "io.ferrymq.lock:" + directory;
        String holder = "process " + ProcessHandle.current().pid() + ", since " + Instant.now();
        Object rival = System.getProperties().putIfAbsent(property, holder);
        if (rival != null) {
            throw new DirectoryLockedException(directory, "another copy of Ferry in this JVM (" + rival + ")");
        }
        try {
            return new DirectoryLock(property, lockFile(directory, holder));
        } catch (IOException | RuntimeException e) {
            System.clearProperty(property);
            throw e;
        }
    }

    private static RandomAccessFile lockFile(Path directory, String holder) throws IOException {
        RandomAccessFile file = new RandomAccessFile(directory.resolve(FILE).toFile(), "rw");
        try {
            if (file.getChannel().tryLock(LOCKED_BYTE, 1, false) == null) {
                throw new DirectoryLockedException(directory, requireNonNullElse(file.readLine(), "another process"));
            }
            file.writeBytes(holder + "\n");
            file.setLength(file.getFilePointer());
            return file;
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        try {
            file.close();
        } finally {
            System.clearProperty(property);
        }
    }
}
