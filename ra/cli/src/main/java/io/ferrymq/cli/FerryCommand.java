package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Output;
import io.ferrymq.cli.terminal.Terminal;
import io.ferrymq.protocol.link.BrokerException;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that succeeds unless it throws. The parser fills in its fields, and one thread then runs it. */
@SuppressWarnings("NullAway.Init")
abstract class FerryCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    /** Returns how it ended, which is {@link Exit#DONE} unless its output has already said what is wrong. */
    abstract Exit run() throws BrokerException, IOException;

    @Override
    public final Integer call() throws IOException {
        try {
            Exit exit = run();
            out().flush();
            return exit.code;
        } catch (BrokerException e) {
            throw CommandFailure.ofClient(e);
        } catch (OutOfMemoryError e) {
            throw new CommandFailure(Exit.FAILED, "This needs a larger heap, as in: java -Xmx2g -jar ferry.jar");
        }
    }

    final Terminal terminal() {
        return Commands.terminalOf(spec);
    }

    final Output out() {
        return terminal().out();
    }

    /** Writes a line that is seen at once, as those of a long report must be. */
    final void say(String line) {
        out().line(line);
        out().flush();
    }
}
