package io.ferrymq.protocol.settings;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads a properties file as editors save it: in UTF-8, with or without a byte-order mark. */
public final class PropertiesFile {
    /** Something that the format takes without complaint, and not as its writer meant it. */
    private record Pitfall(Pattern line, String advice) {
        Pitfall(String line, String advice) {
            this(Pattern.compile(line), advice);
        }
    }

    private static final String NO_BREAK_SPACES = "\\u00A0\\u2007\\u202F";
    private static final Pattern ESCAPED = Pattern.compile("[\\\\\"'" + NO_BREAK_SPACES + "]");
    private static final Pattern COMMENT = Pattern.compile("^\\s*[#!]");
    private static final List<Pitfall> PITFALLS = List.of(
            new Pitfall(
                    "(?<!\\\\)(?:\\\\\\\\)*+\\\\(?![:=#! ]|u\\p{XDigit}{4}|$)",
                    "a single backslash. Write it twice, or write / in a path."),
            new Pitfall("[" + NO_BREAK_SPACES + "]", "a no-break space. Write a plain one."),
            new Pitfall("^[^=:]*[=:]\\s*([\"']).*\\1\\s*$", "a value in quotes. Leave them out."));

    private PropertiesFile() {}

    public static Map<String, String> read(Path file) {
        Properties properties = new Properties();
        try {
            String text = Files.readString(file).replaceFirst("^\uFEFF", "");
            checkForPitfalls(file, text.lines().toList());
            properties.load(new StringReader(text));
        } catch (IOException e) {
            throw new SettingException("Cannot read " + file + " as a properties file in UTF-8: " + e);
        }
        return properties.stringPropertyNames().stream()
                .collect(Collectors.toMap(Function.identity(), properties::getProperty));
    }

    /** Returns a value of one line as it must be written, for {@link #read} to give it back. */
    public static String escape(String value) {
        return ESCAPED.matcher(value)
                .replaceAll(found ->
                        "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
    }

    private static void checkForPitfalls(Path file, List<String> lines) {
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            for (Pitfall pitfall : PITFALLS) {
                if (pitfall.line().matcher(line).find()
                        && !COMMENT.matcher(line).find()) {
                    throw new SettingException("Line " + (i + 1) + " of " + file + " has " + pitfall.advice());
                }
            }
        }
    }
}
