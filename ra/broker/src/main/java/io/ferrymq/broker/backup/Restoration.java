package io.ferrymq.broker.backup;

import io.ferrymq.broker.access.UserFile;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.store.Change;
import io.ferrymq.store.disk.Disk;
import io.ferrymq.store.disk.FileDisk;
import io.ferrymq.store.log.NewLog;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A data directory in the making. Closing it before it is finished takes it away again. Owned by one thread. */
final class Restoration implements BackupReader.Sink, Closeable {
    private static final String LOCK = "lock";

    /** The top of a fresh file system has the first, and an earlier attempt may have left the second. */
    private static final Set<String> HARMLESS = Set.of("lost+found", LOCK);

    private final Path directory;
    private final boolean existed;
    private final NewLog log;
    private boolean finished;

    private Restoration(Path directory, boolean existed, NewLog log) {
        this.log = log;
        this.directory = directory;
        this.existed = existed;
    }

    static Restoration begin(Path directory) throws IOException {
        boolean existed = Files.exists(directory);
        if (existed && !(Files.isDirectory(directory) && isFree(directory))) {
            throw notEmpty(directory);
        }
        Disk disk = FileDisk.open(directory);
        try {
            discardUnfinished(disk, directory);
            // A broker may have come and gone since the look without the lock.
            if (!HARMLESS.containsAll(disk.list())) {
                throw notEmpty(directory);
            }
        } catch (IOException | RuntimeException e) {
            disk.close();
            throw e;
        }
        return new Restoration(directory, existed, new NewLog(disk));
    }

    /** The directory has a new identity, so no client asks it about an outcome. */
    @Override
    public void add(Change put, Entry entry) throws IOException {
        if (!(entry instanceof Entry.Outcome)) {
            log.add(put);
        }
    }

    void finish(byte[] users) throws IOException {
        if (users.length > 0) {
            FileDisk.replace(usersIn(directory), users);
        }
        log.finish();
        finished = true;
    }

    @Override
    public void close() throws IOException {
        try {
            log.close();
        } finally {
            if (!finished) {
                takeAway();
            }
        }
    }

    private void takeAway() throws IOException {
        try (Disk disk = FileDisk.open(directory)) {
            discardUnfinished(disk, directory);
        }
        Files.delete(directory.resolve(LOCK));
        if (!existed) {
            Files.delete(directory);
        }
    }

    /** What a restore or salvage that was killed has left is of no use to anybody. */
    private static boolean isFree(Path directory) throws IOException {
        List<String> names = FileDisk.namesIn(directory);
        return HARMLESS.containsAll(names) || NewLog.isUnfinished(names);
    }

    private static void discardUnfinished(Disk disk, Path directory) throws IOException {
        if (NewLog.isUnfinished(disk.list())) {
            Files.deleteIfExists(usersIn(directory));
            NewLog.discard(disk);
        }
    }

    private static Path usersIn(Path directory) {
        return UserFile.of("", directory).path();
    }

    private static SettingException notEmpty(Path directory) {
        return new SettingException(directory + " is not an empty directory, and a restore never replaces anything."
                + " Move it aside, or name a new one.");
    }
}
