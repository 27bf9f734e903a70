package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Output;
import io.ferrymq.cli.terminal.Terminal;
import io.ferrymq.jms.FerryMetaData;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.support.Text;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Finds the command that the arguments name, runs it, and turns its failure into one line and an exit code. */
@Command(
        name = "ferry",
        description = "Ferry, a Jakarta Messaging broker. 'ferry COMMAND --help' explains a command.",
        footer = {
            "  ferry serve --data ~/ferry-data",
            "  ferry send orders --text hello",
            "  ferry receive orders --count 1"
        },
        footerHeading = "%nExamples:%n",
        synopsisSubcommandLabel = "COMMAND",
        abbreviateSynopsis = true,
        mixinStandardHelpOptions = true,
        usageHelpWidth = 100,
        versionProvider = Commands.Version.class,
        scope = ScopeType.INHERIT)
final class Commands {
    private static final char UNDECODED = '\uFFFD';

    private final Terminal terminal;

    private Commands(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Returns the exit code. */
    static int run(Terminal terminal, String... arguments) {
        if (arguments.length > 0 && arguments[0].equals("help")) {
            Stream<String> command = Stream.of(arguments).skip(1);
            return run(terminal, Stream.concat(command, Stream.of("--help")).toArray(String[]::new));
        }
        try {
            checkDecoded("An argument", String.join(" ", arguments));
            Settings plain = PlainServe.settingsIn(arguments);
            if (plain != null) {
                return Standalone.serve(plain, terminal.out().writer());
            }
        } catch (CommandFailure | SettingException | BrokerException e) {
            return report(terminal.err(), e);
        }
        return parserOf(terminal, neededFor(arguments.length == 0 ? "" : arguments[0]))
                .execute(arguments);
    }

    /** Java reads arguments and variables in the locale's encoding, and silently replaces what is not in it. */
    static void checkDecoded(String source, String text) {
        if (text.indexOf(UNDECODED) >= 0) {
            throw CommandFailure.mistake(source + " has characters that this locale cannot decode."
                    + " Set one that can, such as LC_ALL=C.UTF-8.");
        }
    }

    /** Prints the failure as one line, and returns its exit code. */
    static int report(PrintWriter err, Exception failure) {
        CommandFailure explained = CommandFailure.of(failure);
        if (!(failure instanceof Output.Failure output && output.isBrokenPipe())) {
            err.println("ferry: " + Text.visible(String.valueOf(explained.getMessage())));
        }
        return explained.exit.code;
    }

    static Terminal terminalOf(CommandSpec command) {
        return ((Commands) command.root().userObject()).terminal;
    }

    /** Returns the commands in the order of the help. */
    static List<Class<?>> all() {
        return List.of(
                Serve.class,
                Status.class,
                Queues.class,
                Topics.class,
                Subscriptions.class,
                Show.class,
                Connections.class,
                Beans.class,
                Bridges.class,
                Nodes.class,
                Send.class,
                Receive.class,
                Browse.class,
                DeadLetterGroups.class,
                Redrive.class,
                Move.class,
                Purge.class,
                Pause.class,
                Resume.class,
                Create.class,
                Delete.class,
                Tx.class,
                Policies.class,
                UserCommands.class,
                Backup.class,
                Restore.class,
                Check.class,
                SalvageCommand.class,
                Completion.class);
    }

    static CommandLine parserOf(Terminal terminal, List<Class<?>> commands) {
        CommandLine parser = new CommandLine(new Commands(terminal));
        commands.forEach(command -> parser.addSubcommand(new CommandLine(command)));
        Map<String, String> exitCodes = new LinkedHashMap<>();
        for (Exit exit : Exit.values()) {
            exitCodes.put(Integer.toString(exit.code), exit.meaning);
        }
        parser.getCommandSpec()
                .usageMessage()
                .exitCodeListHeading("%nExit codes:%n")
                .exitCodeList(exitCodes);
        return parser.setOut(terminal.out().writer())
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((mistake, arguments) -> reportMistake(mistake))
                .setExecutionExceptionHandler((failure, command, parsed) -> reportUnlessBug(terminal, failure));
    }

    /** Reading a command's options takes a while, so only the one that is named is read; {@code serve} loads no other. */
    private static List<Class<?>> neededFor(String name) {
        if (name.equals(Serve.NAME)) {
            return List.of(Serve.class);
        }
        List<Class<?>> named = all().stream()
                .filter(command -> command.getAnnotation(Command.class).name().equals(name))
                .toList();
        return named.isEmpty() ? all() : named;
    }

    private static int reportUnlessBug(Terminal terminal, Exception failure) throws Exception {
        if (failure instanceof RuntimeException
                && !(failure instanceof CommandFailure
                        || failure instanceof Output.Failure
                        || failure instanceof SettingException)) {
            throw failure;
        }
        return report(terminal.err(), failure);
    }

    private static int reportMistake(ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        String finding = mistake instanceof UnmatchedArgumentException unmatched
                ? describe(unmatched)
                : String.valueOf(mistake.getMessage())
                        .replaceFirst("^Error: ", "")
                        .replaceFirst("\\.?$", ".");
        if (finding.startsWith("Missing required subcommand")) {
            command.usage(command.getErr());
            return Exit.MISTAKE.code;
        }
        String help = " See '" + command.getCommandSpec().qualifiedName() + " --help'.";
        return report(command.getErr(), CommandFailure.mistake(finding + help));
    }

    /** Leaves out an unknown option's value, which may be a password. */
    private static String describe(UnmatchedArgumentException mistake) {
        String word = mistake.getUnmatched().get(0);
        boolean takesCommands = !mistake.getCommandLine().getSubcommands().isEmpty();
        if (!mistake.isUnknownOption() && !takesCommands) {
            return Text.quote(word) + " is one argument too many.";
        }
        List<String> suggestions = mistake.getSuggestions().stream().limit(3).toList();
        return "Unknown " + (mistake.isUnknownOption() ? "option " : "command ")
                + Text.quote(word.replaceFirst("(?s)=.*", "")) + "."
                + (suggestions.isEmpty() ? "" : " Did you mean " + String.join(" or ", suggestions) + "?");
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Ferry " + FerryMetaData.INSTANCE.getProviderVersion()};
        }
    }
}
