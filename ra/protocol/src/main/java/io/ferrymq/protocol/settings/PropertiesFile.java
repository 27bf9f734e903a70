package io.ferrymq.protocol.settings;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads a properties file as editors save it: in UTF-8, with or without a byte-order mark. */
public final class PropertiesFile {
    private PropertiesFile() {}

    public static Map<String, String> read(Path file) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(Files.readString(file).replaceFirst("^\uFEFF", "")));
        } catch (IOException | IllegalArgumentException e) {
            throw new SettingException("Cannot read " + file + " as a properties file in UTF-8: " + e);
        }
        return properties.stringPropertyNames().stream()
                .collect(Collectors.toMap(Function.identity(), properties::getProperty));
    }
}
