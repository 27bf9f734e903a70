package io.ferrymq.protocol.settings;

import io.ferrymq.protocol.support.Text;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import java.util.function.Predicate;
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
    private static final Pattern CONTINUED = Pattern.compile("(?!\\s*[#!]).*(?<!\\\\)(?:\\\\\\\\)*+\\\\");
    private static final List<Pitfall> PITFALLS = List.of(
            new Pitfall(
                    "(?<!\\\\)(?:\\\\\\\\)*+\\\\(?![:=#! ]|u\\p{XDigit}{4}|$)",
                    "a single backslash. Write it twice, or write / in a path."),
            new Pitfall("[" + NO_BREAK_SPACES + "]", "a no-break space. Write a plain one."),
            new Pitfall("^[^=:]*[=:]\\s*([\"']).*\\1\\s*$", "a value in quotes. Leave them out."));

    private PropertiesFile() {}

    /** Of two lines with one name, the later counts. */
    public static Map<String, String> read(Path file) {
        return read(file, name -> false);
    }

    /** Refuses a second line with one of these names, whose writer is likely to expect that both count. */
    public static Map<String, String> read(Path file, Predicate<String> onlyOnce) {
        @SuppressWarnings("serial")
        Properties properties = new Properties() {
            @Override
            public synchronized Object put(Object name, Object value) {
                if (containsKey(name) && onlyOnce.test((String) name)) {
                    throw new SettingException(Text.quote((String) name) + " is in " + file
                            + " twice. Give it once; a list has commas, and a backslash at a line's end continues it.");
                }
                return super.put(name, value);
            }
        };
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
            // A line that continues a value has no name of its own.
            String line =
                    i > 0 && CONTINUED.matcher(lines.get(i - 1)).matches() ? "name=..." + lines.get(i) : lines.get(i);
            for (Pitfall pitfall : PITFALLS) {
                if (pitfall.line().matcher(line).find()
                        && !COMMENT.matcher(line).find()) {
                    throw new SettingException("Line " + (i + 1) + " of " + file + " has " + pitfall.advice());
                }
            }
        }
    }
}
