package io.ferrymq.store.disk;

import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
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
    private final Closeable file;

    private interface Locking {
        Closeable lock(Path directory, String holder) throws IOException;
    }

    private DirectoryLock(String property, Closeable file) {
        this.property = property;
        this.file = file;
    }

    static DirectoryLock acquire(Path directory) throws IOException {
        return acquire(directory, DirectoryLock::lockFile);
    }

    /** Keeps brokers out without writing anything. A directory that has no lock file is not in use, and gets none. */
    static DirectoryLock acquireForReading(Path directory) throws IOException {
        return acquire(directory, (real, holder) -> Files.exists(real.resolve(FILE)) ? shareFile(real) : () -> {});
    }

    private static DirectoryLock acquire(Path directory, Locking locking) throws IOException {
        String property = "io.ferrymq.lock:" + directory;
        String holder = "process " + ProcessHandle.current().pid() + ", since " + Instant.now();
        Object rival = System.getProperties().putIfAbsent(property, holder);
        if (rival != null) {
            throw new DirectoryLockedException(directory, "another copy of Ferry in this JVM (" + rival + ")");
        }
        try {
            return new DirectoryLock(property, locking.lock(directory, holder));
        } catch (IOException | RuntimeException e) {
            System.clearProperty(property);
            throw e;
        }
    }

    private static RandomAccessFile shareFile(Path directory) throws IOException {
        RandomAccessFile file = new RandomAccessFile(directory.resolve(FILE).toFile(), "r");
        try {
            if (!tryLock(file, true)) {
                throw new DirectoryLockedException(directory, holderIn(file));
            }
            return file;
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private static boolean tryLock(RandomAccessFile file, boolean shared) throws IOException {
        return file.getChannel().tryLock(LOCKED_BYTE, 1, shared) != null;
    }

    private static String holderIn(RandomAccessFile file) throws IOException {
        return requireNonNullElse(file.readLine(), "another process");
    }

    private static RandomAccessFile lockFile(Path directory, String holder) throws IOException {
        RandomAccessFile file = new RandomAccessFile(directory.resolve(FILE).toFile(), "rw");
        try {
            if (!tryLock(file, false)) {
                // A reader leaves the last broker's name in the file.
                throw new DirectoryLockedException(
                        directory, tryLock(file, true) ? "a check or salvage that is reading it" : holderIn(file));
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
