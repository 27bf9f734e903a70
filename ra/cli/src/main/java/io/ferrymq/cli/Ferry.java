package io.ferrymq.cli;

import io.ferrymq.jms.FerryMetaData;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.store.UnknownFormatException;
import io.ferrymq.store.disk.DirectoryLockedException;
import java.io.IOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/**
 * The entry point of {@code ferry.jar}. It exits with 1 for a failure, 2 for a mistake in what it was told, and 3 if a check
 * or salvage met damage.
 */
@Command(
        name = "ferry",
        description = "Ferry, a Jakarta Messaging broker.",
        subcommands = {Serve.class, UserCommands.class, Check.class, SalvageCommand.class},
        mixinStandardHelpOptions = true,
        versionProvider = Ferry.Version.class,
        scope = ScopeType.INHERIT)
public final class Ferry {
    private static final String LOG_FORMAT = "java.util.logging.SimpleFormatter.format";

    private static final int DAMAGED = 3;

    private Ferry() {}

    public static void main(String[] arguments) {
        System.getProperties().putIfAbsent(LOG_FORMAT, "%1$tF %1$tT %4$s %5$s%6$s%n");
        // Each of these would add to the time of a start.
        System.getProperties().putIfAbsent("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.getProperties().putIfAbsent("io.ferrymq.shaded.io.netty.jfr.enabled", "false");
        System.exit(new CommandLine(new Ferry())
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler(Ferry::report)
                .execute(arguments));
    }

    static int exitCodeFor(boolean sound) {
        return sound ? CommandLine.ExitCode.OK : DAMAGED;
    }

    private static int report(Exception failure, CommandLine command, CommandLine.ParseResult parsed) throws Exception {
        if (!(failure instanceof SettingException
                || failure instanceof BrokerException
                || failure instanceof IOException)) {
            throw failure;
        }
        command.getErr().println("ferry: " + explain(failure));
        return failure instanceof SettingException ? CommandLine.ExitCode.USAGE : CommandLine.ExitCode.SOFTWARE;
    }

    /** The JDK's own exceptions often say no more than a path, so their type is part of the explanation. */
    private static String explain(Exception failure) {
        if (failure instanceof DirectoryLockedException) {
            return failure.getMessage() + ". Stop that broker first, or work on a snapshot of the directory.";
        }
        boolean ownWords = !(failure instanceof IOException) || failure instanceof UnknownFormatException;
        return ownWords ? String.valueOf(failure.getMessage()) : failure.toString();
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Ferry " + FerryMetaData.INSTANCE.getProviderVersion()};
        }
    }
}
