package io.ferrymq.cli;

import io.ferrymq.broker.salvage.Salvage;
import io.ferrymq.protocol.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Makes a sound data directory out of a damaged one. */
@Command(
        name = "salvage",
        description = {
            "Copies what is sound in a stopped broker's data to a new directory, and lists what is lost or may come again.",
            "Exits with 0 if the old directory was sound, and with 3 if it was damaged. Either way the new one is ready."
        })
@SuppressWarnings("NullAway.Init") // The parser fills in the fields.
final class SalvageCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private Location location;

    @Option(names = "--to", paramLabel = "NEW", required = true, description = "A new or empty directory.")
    private Path target;

    @Override
    public Integer call() throws IOException {
        Path directory = Location.dataDirectory(location.settings(Settings.NONE));
        return Ferry.exitCodeFor(Salvage.copy(
                directory,
                target.toAbsolutePath().normalize(),
                spec.commandLine().getOut()::println));
    }
}
