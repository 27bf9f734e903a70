package io.ferrymq.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** Prints a script that completes commands and options. */
@Command(
        name = "completion",
        description = "Prints a script that makes Bash complete the commands and options of 'ferry'.",
        footer = "  source <(ferry completion)")
final class Completion extends FerryCommand {
    @Override
    Exit run() {
        out().write(UTF_8.encode(AutoComplete.bash("ferry", Commands.parserOf(terminal(), Commands.all()))));
        return Exit.DONE;
    }
}
