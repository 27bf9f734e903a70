package io.ferrymq.cli;

import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.Settings;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** Runs a broker until the process is told to stop, or the broker stops to protect its data. */
@Command(
        name = Serve.NAME,
        description = "Runs the broker. It listens on 127.0.0.1:7262 unless --listen says otherwise.",
        footer = {"  ferry serve --data ~/ferry-data", "  ferry serve --config /etc/ferry/ferry.properties"},
        modelTransformer = Serve.SettingOptions.class)
@SuppressWarnings("NullAway.Init") // The parser fills in the fields.
final class Serve implements Callable<Integer> {
    static final String NAME = "serve";
    static final String OPTION_PREFIX = "--";

    @Spec
    private CommandSpec spec;

    @Mixin
    private Location location;

    @Override
    public Integer call() throws BrokerException {
        return Standalone.serve(
                location.settings(fromOptions()), spec.commandLine().getOut());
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
                command.addOption(OptionSpec.builder(OPTION_PREFIX + setting.name())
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
