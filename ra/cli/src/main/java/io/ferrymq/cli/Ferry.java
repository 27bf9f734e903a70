package io.ferrymq.cli;

import io.ferrymq.jms.FerryMetaData;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.settings.SettingException;
import java.io.IOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code ferry.jar}. It exits with 2 for a mistake in what it was told, and 1 for a failure. */
@Command(
        name = "ferry",
        description = "Ferry, a Jakarta Messaging broker.",
        subcommands = {Serve.class, UserCommands.class},
        mixinStandardHelpOptions = true,
        versionProvider = Ferry.Version.class,
        scope = ScopeType.INHERIT)
public final class Ferry {
    private static final String LOG_FORMAT = "java.util.logging.SimpleFormatter.format";

    private Ferry() {}

    public static void main(String[] arguments) {
        System.getProperties().putIfAbsent(LOG_FORMAT, "%1$tF %1$tT %4$s %5$s%6$s%n");
        System.exit(new CommandLine(new Ferry())
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler(Ferry::report)
                .execute(arguments));
    }

    private static int report(Exception failure, CommandLine command, CommandLine.ParseResult parsed) throws Exception {
        if (!(failure instanceof SettingException
                || failure instanceof BrokerException
                || failure instanceof IOException)) {
            throw failure;
        }
        command.getErr().println("ferry: " + (failure instanceof IOException ? failure : failure.getMessage()));
        return failure instanceof SettingException ? CommandLine.ExitCode.USAGE : CommandLine.ExitCode.SOFTWARE;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Ferry " + FerryMetaData.INSTANCE.getProviderVersion()};
        }
    }
}
