package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Table;
import io.ferrymq.cli.terminal.Terminal;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.server.json.Json;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints a result for a person, or as one line of JSON. Filled in by the parser. */
@SuppressWarnings("NullAway.Init")
final class Format {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(names = "--json", description = "Print JSON, for scripts.")
    private boolean json;

    boolean isJson() {
        return json;
    }

    void print(Object result, String sentence) {
        terminal().out().line(json ? Json.write(result) : sentence);
        terminal().out().flush();
    }

    void print(Object result, Facts facts) {
        if (json) {
            terminal().out().line(Json.write(result));
        } else {
            facts.print(terminal().out());
        }
        terminal().out().flush();
    }

    /** With no rows, a person is told so on standard error, and a script gets an empty array. */
    <T> void print(List<T> rows, Table<T> table, String ifNone) {
        if (json) {
            terminal().out().line(Json.write(rows));
        } else if (rows.isEmpty()) {
            hint(ifNone);
        } else {
            table.print(rows, terminal().out());
        }
    }

    /** Tells a person something that is no part of the result. */
    void hint(String sentence) {
        if (!json) {
            terminal().out().flush();
            terminal().err().println(Text.visible(sentence));
        }
    }

    private Terminal terminal() {
        return Commands.terminalOf(spec);
    }
}
