package io.ferrymq.broker.backup;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.store.disk.FileDisk;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/**
 * The operator's side of backups. Each method throws a {@link SettingException} for a path that is not what it needs, and
 * a {@link BadBackupException} for a file that is not as it was written. If one throws, or its listener does, it leaves
 * nothing behind.
 */
public final class Backups {
    /** Hears how far the work has got. */
    public interface Listener {
        /** Takes a stage such as {@code Copying}, and may throw to end the work. */
        void progress(String stage, long bytes, long totalBytes);
    }

    private Backups() {}

    /** Refuses a name that a backup cannot be given, and returns its directory. */
    public static Path checkNew(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new SettingException(file + " exists already. Name a new file; a backup never replaces anything.");
        }
        if (folder == null || !Files.isDirectory(folder)) {
            throw new SettingException("There is no directory " + folder + ".");
        }
        return folder;
    }

    /** Copies a running broker's state. The file gets its name only once it is on the disk and has been read back. */
    public static Contents take(Administration broker, Path file, Listener listener)
            throws IOException, BrokerException {
        Path folder = checkNew(file);
        // Only its owner can read such a file, and it will hold every message.
        Path part = Files.createTempFile(folder, file.getFileName() + ".", ".part");
        try {
            download(broker, part, listener);
            Contents contents = verify(part, listener);
            FileDisk.publish(part, file);
            return contents;
        } finally {
            Files.deleteIfExists(part);
        }
    }

    public static Contents verify(Path file, Listener listener) throws IOException {
        try (InputStream in = open(file)) {
            return read(file, in, "Verifying", listener).readInto((put, entry) -> {});
        }
    }

    /** Fills a new or empty directory, on which no broker starts until all of the backup has passed its checks. */
    public static Contents restore(Path file, Path directory, Listener listener) throws IOException {
        try (InputStream in = open(file)) {
            BackupReader backup = read(file, in, "Restoring", listener);
            try (Restoration restoration = Restoration.begin(directory)) {
                Contents contents = backup.readInto(restoration);
                restoration.finish(backup.users());
                return contents;
            }
        }
    }

    private static void download(Administration broker, Path part, Listener listener)
            throws IOException, BrokerException {
        try (FileOutputStream out = new FileOutputStream(part.toFile())) {
            long size = broker.beginBackup();
            try {
                checkRoom(part, size);
                for (long copied = 0; copied < size; ) {
                    byte[] bytes = broker.readBackup();
                    if (bytes.length == 0) {
                        throw new BadBackupException(part, copied, "the broker sent no more");
                    }
                    out.write(bytes);
                    copied += bytes.length;
                    listener.progress("Copying", copied, size);
                }
            } finally {
                Quietly.run(broker::endBackup);
            }
            out.getFD().sync();
        }
    }

    /** The disk may be the broker's own. Some file systems do not tell their size, which then reads as zero. */
    private static void checkRoom(Path part, long size) {
        long free = part.toFile().getUsableSpace();
        if (free < size && part.toFile().getTotalSpace() > 0) {
            throw new SettingException("The backup takes " + size + " bytes, and " + part.getParent() + " has " + free
                    + " free. Make room, or name another disk.");
        }
    }

    private static InputStream open(Path file) throws IOException {
        if (Files.notExists(file) || Files.isDirectory(file)) {
            throw new SettingException("There is no file " + file + ".");
        }
        return Files.newInputStream(file);
    }

    private static BackupReader read(Path file, InputStream in, String stage, Listener listener) throws IOException {
        long size = Files.size(file);
        return new BackupReader(file, in, bytes -> listener.progress(stage, bytes, size));
    }
}
