package io.ferrymq.cli;

import io.ferrymq.broker.backup.Backups;
import io.ferrymq.broker.backup.Contents;
import io.ferrymq.jms.channel.Channel;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.link.BrokerException;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Copies a running broker's state to a file on this side of the link. */
@Command(
        name = "backup",
        description = {
            "Copies a running broker, as it is at one moment, to a new file here, and verifies that.",
            "Clients carry on meanwhile. The file has every persistent message, and the users' hashed passwords."
        },
        footer = {
            "  ferry backup monday.backup",
            "  ferry backup monday.backup --url ferrys://broker.example.com --user ops"
        })
@SuppressWarnings("NullAway.Init")
final class Backup extends ClientCommand {
    @Parameters(paramLabel = "FILE", description = "It must not exist yet.")
    private Path file;

    @Override
    void checkOptions() {
        Backups.checkNew(file);
    }

    @Override
    void run(Channel channel) throws BrokerException, IOException {
        Contents contents;
        try (BackupProgress progress = new BackupProgress(terminal())) {
            contents = Backups.take(Administration.of(channel.link()), file, progress);
        } catch (BrokerException e) {
            // No backup changes the broker, so a lost reply leaves nothing in doubt.
            CommandFailure failure = e.reason() == BrokerException.Reason.OUTCOME_UNKNOWN
                    ? new CommandFailure(Exit.UNREACHABLE, "The connection to the broker was lost.")
                    : CommandFailure.ofClient(e);
            throw failure.noting("No backup was made.");
        }
        format.print(contents, file + " is written and verified. " + Restore.describe(contents));
    }
}
