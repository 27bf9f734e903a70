package io.ferrymq.protocol.settings;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads a properties file as editors save it: in UTF-8, with or without a byte-order mark. */
public final class PropertiesFile {
    /** A comment, or a line whose every backslash is one that a program would have written. */
    private static final Pattern PLAIN_LINE =
            Pattern.compile("\\s*[#!].*|(?:[^\\\\]++|\\\\(?:[\\\\:=#! ]|u\\p{XDigit}{4}|$))*+", Pattern.DOTALL);

    private PropertiesFile() {}

    public static Map<String, String> read(Path file) {
        Properties properties = new Properties();
        try {
            String text = Files.readString(file).replaceFirst("^\uFEFF", "");
            checkBackslashes(file, text.lines().toList());
            properties.load(new StringReader(text));
        } catch (IOException e) {
            throw new SettingException("Cannot read " + file + " as a properties file in UTF-8: " + e);
        }
        return properties.stringPropertyNames().stream()
                .collect(Collectors.toMap(Function.identity(), properties::getProperty));
    }

    /** The format would silently turn a Windows path, or a password, into another. */
    private static void checkBackslashes(Path file, List<String> lines) {
        for (int i = 0; i < lines.size(); i++) {
            if (!PLAIN_LINE.matcher(lines.get(i)).matches()) {
                throw new SettingException("Line " + (i + 1) + " of " + file
                        + " has a single backslash. Write it twice, or write / in a path.");
            }
        }
    }
}
