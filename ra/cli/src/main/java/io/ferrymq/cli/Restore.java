package io.ferrymq.cli;

import io.ferrymq.broker.backup.Backups;
import io.ferrymq.broker.backup.BadBackupException;
import io.ferrymq.broker.backup.Contents;
import io.ferrymq.protocol.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Makes a data directory out of a backup. */
@Command(
        name = "restore",
        description = {
            "Verifies a backup, and makes a new or empty data directory hold what it holds.",
            "Exits with 3 if the backup is damaged or cut short, and then leaves nothing behind."
        },
        footer = {"  ferry restore monday.backup --data /var/lib/ferry", "  ferry restore monday.backup --check"})
@SuppressWarnings("NullAway.Init")
final class Restore extends FerryCommand {
    @Parameters(paramLabel = "FILE", description = "What 'ferry backup' wrote.")
    private Path file;

    @Option(names = "--check", description = "Only verify the backup, and say what it holds.")
    private boolean check;

    @Mixin
    private Location location;

    @Mixin
    private Format format;

    static String describe(Contents contents) {
        return "It holds " + Units.messages(contents.messages()) + " in " + Units.count(contents.queues(), "queue")
                + " and " + Units.count(contents.subscriptions(), "subscription") + ", as of "
                + Units.moment(contents.time()) + ".";
    }

    @Override
    Exit run() throws IOException {
        Path directory = Location.dataDirectory(location.settings(Settings.NONE));
        Contents contents;
        try (BackupProgress progress = new BackupProgress(terminal())) {
            contents = check ? Backups.verify(file, progress) : Backups.restore(file, directory, progress);
        } catch (BadBackupException e) {
            throw new CommandFailure(Exit.DAMAGED, String.valueOf(e.getMessage()));
        }
        format.print(contents, (check ? file + " is sound. " : directory + " is restored. ") + describe(contents));
        if (!check) {
            advise(contents);
        }
        return Exit.DONE;
    }

    private void advise(Contents contents) {
        format.hint("Start one broker there, and never again the one that was backed up. What was consumed since the"
                + " backup will come again.");
        if (!contents.preparedBranches().isEmpty()) {
            format.hint(
                    "Prepared XA branches: " + contents.preparedBranches().size() + ". A transaction manager that has"
                            + " since forgotten them will roll them back. To decide them yourself, use 'ferry tx' before any"
                            + " server connects.");
        }
    }
}
