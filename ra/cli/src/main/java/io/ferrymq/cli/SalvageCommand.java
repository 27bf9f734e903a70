package io.ferrymq.cli;

import io.ferrymq.broker.salvage.Salvage;
import io.ferrymq.protocol.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Makes a sound data directory out of a damaged one. */
@Command(
        name = "salvage",
        description = {
            "Copies what is sound in a stopped broker's data to a new directory.",
            "It lists what is lost or may come again.",
            "Exits with 0 if the old directory was sound, and with 3 if it was damaged. Either way the new one is ready."
        },
        footer = "  ferry salvage --data /var/lib/ferry --to /var/lib/ferry-new")
@SuppressWarnings("NullAway.Init") // The parser fills in the fields.
final class SalvageCommand extends FerryCommand {
    @Mixin
    private Location location;

    @Option(names = "--to", paramLabel = "NEW", required = true, description = "A new or empty directory.")
    private Path target;

    @Override
    Exit run() throws IOException {
        Path directory = Location.dataDirectory(location.settings(Settings.NONE));
        return Salvage.copy(directory, target.toAbsolutePath().normalize(), this::say) ? Exit.DONE : Exit.DAMAGED;
    }
}
