package io.ferrymq.broker.salvage;

import io.ferrymq.broker.access.UserFile;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.store.disk.FileDisk;
import io.ferrymq.store.disk.Folder;
import io.ferrymq.store.disk.ReadOnlyFolder;
import io.ferrymq.store.log.Inspection;
import io.ferrymq.store.log.NewLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Checks or salvages a data directory, and changes nothing in it. A check is a salvage that keeps no copy, so it tells
 * exactly what a salvage would lose. Both throw a {@link SettingException} for a directory that is not what they need.
 */
public final class Salvage {
    private Salvage() {}

    /** Reports line by line, and tells whether the directory is sound. */
    public static boolean check(Path directory, Consumer<String> lines) throws IOException {
        Report report = new Report(lines, false);
        try (Folder folder = open(directory);
                Inspection inspection = Inspection.of(folder, report)) {
            new Sieve(inspection, report, change -> {}).run();
        }
        lines.accept(
                report.isSound()
                        ? directory + " is sound."
                        : directory + " is damaged. Restore it from a backup, or copy what is sound with:"
                                + " java -jar ferry.jar salvage --data DIR --to NEW");
        return report.isSound();
    }

    /** Reports line by line, and tells whether the old directory was sound. */
    public static boolean copy(Path directory, Path target, Consumer<String> lines) throws IOException {
        Report report = new Report(lines, true);
        try (Folder folder = open(directory)) {
            checkTarget(directory, target);
            try (Inspection inspection = Inspection.of(folder, report);
                    NewLog log = new NewLog(FileDisk.open(target))) {
                copyUsers(directory, target);
                new Sieve(inspection, report, log::add).run();
                log.finish();
            }
        }
        lines.accept((report.isSound() ? "All of " + directory : "What is sound in " + directory) + " is now in "
                + target + ". Start the broker there, and never again on the old directory.");
        return report.isSound();
    }

    private static Folder open(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            throw new SettingException("There is no directory " + directory + ".");
        }
        Folder folder = new ReadOnlyFolder(directory);
        try {
            if (!Inspection.findsALogIn(folder)) {
                throw new SettingException(directory + " is not a data directory: it has no manifest and no segments.");
            }
            return folder;
        } catch (IOException | RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    private static void checkTarget(Path directory, Path target) throws IOException {
        Path existing = target.toAbsolutePath().normalize();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        if (existing.toRealPath().startsWith(directory.toRealPath())) {
            throw new SettingException(
                    "The new directory must be outside " + directory + ", which is to stay as it is.");
        }
        if (Files.exists(target) && !isEmptyDirectory(target)) {
            throw new SettingException(target + " is not an empty directory. Name one that is, or a new one.");
        }
        if (!Files.isDirectory(existing)) {
            throw new SettingException("Cannot make " + target + ", because " + existing + " is not a directory.");
        }
    }

    private static boolean isEmptyDirectory(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return false;
        }
        try (Stream<Path> files = Files.list(path)) {
            // The top of a fresh file system has this one.
            return files.allMatch(file -> file.endsWith("lost+found"));
        }
    }

    /** Without its users, the new broker would be open to all. */
    private static void copyUsers(Path directory, Path target) throws IOException {
        Path users = UserFile.of("", directory).path();
        if (!Files.notExists(users)) {
            FileDisk.replace(UserFile.of("", target).path(), Files.readAllBytes(users));
        }
    }
}
