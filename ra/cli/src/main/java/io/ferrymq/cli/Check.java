package io.ferrymq.cli;

import io.ferrymq.broker.salvage.Salvage;
import io.ferrymq.protocol.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Reports on a data directory. */
@Command(
        name = "check",
        description = {
            "Looks for damage in a stopped broker's data.",
            "It reads all of it without changing it, and reports what it holds and each damaged place.",
            "Exits with 0 if it is sound, and with 3 if it is damaged."
        },
        footer = "  ferry check --data /var/lib/ferry")
@SuppressWarnings("NullAway.Init") // The parser fills in the fields.
final class Check extends FerryCommand {
    @Mixin
    private Location location;

    @Override
    Exit run() throws IOException {
        Path directory = Location.dataDirectory(location.settings(Settings.NONE));
        return Salvage.check(directory, this::say) ? Exit.DONE : Exit.DAMAGED;
    }
}
