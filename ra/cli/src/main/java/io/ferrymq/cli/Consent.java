package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Person;
import io.ferrymq.protocol.support.Text;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Stands between a command and a change that cannot be undone. Filled in by the parser. */
@SuppressWarnings("NullAway.Init")
final class Consent {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask first. Without a terminal, this is needed.")
    private boolean given;

    /**
     * Returns only if the user agrees.
     *
     * @param deed completes the sentence "This will ..."
     */
    void require(String deed) {
        if (given) {
            return;
        }
        Person person = Commands.terminalOf(spec).person();
        if (person == null) {
            throw CommandFailure.mistake("This would " + deed + ". There is no terminal to ask on, so add --yes.");
        }
        String answer = person.ask(Text.visible("This will " + deed + ". Go on? [y/N] "));
        if (!answer.strip().matches("(?i)y|yes")) {
            throw new CommandFailure(Exit.FAILED, "Nothing was changed.");
        }
    }
}
