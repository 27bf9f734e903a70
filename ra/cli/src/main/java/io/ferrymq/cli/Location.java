package io.ferrymq.cli;

import io.ferrymq.broker.embedded.ConfigFile;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.Settings;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which broker a command is about. Filled in by the parser. */
final class Location {
    static final String DATA = "--data";
    static final String CONFIG = "--config";

    @Option(
            names = {DATA, "--dataDirectory"},
            paramLabel = "DIR",
            description = "Where the broker keeps its data. Default: ~/.ferry/data")
    private @Nullable String dataDirectory;

    @Option(names = CONFIG, paramLabel = "FILE", description = "A properties file of settings. Options override it.")
    private @Nullable Path config;

    Location() {}

    Location(@Nullable String dataDirectory, @Nullable Path config) {
        this.dataDirectory = dataDirectory;
        this.config = config;
    }

    /** Returns the file's settings, checked, with these options and then the given ones in their place. */
    Settings settings(Settings fromOptions) {
        List<Setting<?>> known = ConfigFile.standaloneSettings();
        Settings fromFile = config == null ? Settings.NONE : new ConfigFile(config).settings(known);
        return fromFile.with(BrokerUrl.DATA_DIRECTORY, dataDirectory)
                .overriddenBy(fromOptions.check("the options", known));
    }

    static Path dataDirectory(Settings settings) {
        String directory = settings.get(BrokerUrl.DATA_DIRECTORY);
        return directory.isEmpty()
                ? BrokerUrl.dataDirectoryUnderHome(System.getProperties())
                : Path.of(directory).toAbsolutePath().normalize();
    }
}
