package io.ferrymq.cli;

import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.server.Listener;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** Runs a broker until the process is told to stop, or the broker stops to protect its data. */
@Command(
        name = "serve",
        description = "Runs the broker. It listens on 127.0.0.1:7262 unless --listen says otherwise.",
        footer = {"  ferry serve --data ~/ferry-data", "  ferry serve --config /etc/ferry/ferry.properties"},
        modelTransformer = Serve.SettingOptions.class)
@SuppressWarnings("NullAway.Init") // The parser fills in the fields.
final class Serve implements Callable<Integer> {
    private static final Settings DEFAULTS = Settings.NONE.with(BrokerUrl.LISTEN, "127.0.0.1");

    @Spec
    private CommandSpec spec;

    @Mixin
    private Location location;

    @Override
    public Integer call() throws BrokerException {
        Thread.setDefaultUncaughtExceptionHandler(Serve::halt);
        Settings settings = DEFAULTS.overriddenBy(location.settings(fromOptions()));
        Path directory = Location.dataDirectory(settings);
        EmbeddedBroker embedded = EmbeddedBroker.start(directory, settings);
        PrintWriter out = spec.commandLine().getOut();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            embedded.close();
            out.println("Ferry has stopped.");
        }));
        String url = embedded.extension(Listener.class).orElseThrow().url();
        out.println("Ferry is ready on " + url + " with its data in " + directory);

        CompletableFuture<BrokerException> failure = new CompletableFuture<>();
        embedded.broker().onFailure(failure::complete);
        throw failure.join();
    }

    /** A broker that has lost a thread might hang, while a restart loses nothing. */
    private static void halt(Thread thread, Throwable failure) {
        try {
            System.getLogger(Serve.class.getName())
                    .log(System.Logger.Level.ERROR, "Ferry stops: a thread has failed.", failure);
        } finally {
            Runtime.getRuntime().halt(ExitCode.SOFTWARE);
        }
    }

    private Settings fromOptions() {
        Settings settings = Settings.NONE;
        for (Setting<?> setting : EmbeddedBroker.SETTINGS) {
            settings = settings.with(setting, spec.findOption(setting.name()).getValue());
        }
        return settings;
    }

    /** Makes an option of each setting, so that no setting is declared twice. */
    static final class SettingOptions implements CommandLine.IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            for (Setting<?> setting : EmbeddedBroker.SETTINGS) {
                boolean flag = setting.byDefault() instanceof Boolean;
                command.addOption(OptionSpec.builder("--" + setting.name())
                        .type(String.class)
                        .arity(flag ? "0..1" : "1")
                        .fallbackValue("true")
                        .paramLabel("VALUE")
                        .description(setting.purpose())
                        .build());
            }
            return command;
        }
    }
}
