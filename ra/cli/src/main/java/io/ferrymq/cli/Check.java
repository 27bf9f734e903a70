package io.ferrymq.cli;

import io.ferrymq.broker.salvage.Salvage;
import io.ferrymq.protocol.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Reports on a data directory. */
@Command(
        name = "check",
        description = {
            "Reads all of a stopped broker's data without changing it, and reports what it holds and each damaged place.",
            "Exits with 0 if it is sound, and with 3 if it is damaged."
        })
@SuppressWarnings("NullAway.Init") // The parser fills in the fields.
final class Check implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private Location location;

    @Override
    public Integer call() throws IOException {
        Path directory = Location.dataDirectory(location.settings(Settings.NONE));
        return Ferry.exitCodeFor(Salvage.check(directory, spec.commandLine().getOut()::println));
    }
}
