package io.ferrymq.protocol.settings;

import io.ferrymq.protocol.support.Text;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The declaration of one setting.
 *
 * @param allowed completes the sentence "It must be ..."
 * @param parser throws {@link IllegalArgumentException} for a wrong value
 * @param purpose a sentence for the command line's help, or empty
 */
public record Setting<T>(String name, T byDefault, String allowed, Function<String, T> parser, String purpose) {
    private static final Pattern SIZE =
            Pattern.compile("(\\d{1,15}) *(?:([KMG])(?:i?B)?|B)?", Pattern.CASE_INSENSITIVE);
    private static final Pattern TIME = Pattern.compile("(\\d{1,15}) *(|ms|s|m|h|d)");

    public Setting(String name, T byDefault, String allowed, Function<String, T> parser) {
        this(name, byDefault, allowed, parser, "");
    }

    public Setting<T> describedAs(String sentence) {
        return new Setting<>(name, byDefault, allowed, parser, sentence);
    }

    /** Declares a setting that is any text, and empty unless it is set. */
    public static Setting<String> text(String name) {
        return new Setting<>(name, "", "text", Function.identity());
    }

    public static Setting<Boolean> flag(String name, boolean byDefault) {
        return choice(name, byDefault, Map.of("true", true, "false", false));
    }

    public static Setting<Integer> number(String name, int byDefault, int min, int max) {
        String allowed = "a whole number from " + min + " to " + max;
        return new Setting<>(name, byDefault, allowed, text -> (int) within(Integer.parseInt(text), min, max));
    }

    public static Setting<Long> bytes(String name, long byDefault, long min, long max) {
        String allowed = "a size such as 64MiB, from " + min + " to " + max + " bytes";
        return new Setting<>(name, byDefault, allowed, text -> within(parseSize(text), min, max));
    }

    public static Setting<Long> millis(String name, long byDefault, long min, long max) {
        String allowed = "a time such as 500ms, 30s, 5m, 2h or 7d, from " + min + " to " + max + " milliseconds";
        return new Setting<>(name, byDefault, allowed, text -> within(parseMillis(text), min, max));
    }

    /** Declares a setting whose value is one of these words, in any letter case. */
    public static <T> Setting<T> choice(String name, T byDefault, Map<String, T> choices) {
        Map<String, T> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        anyCase.putAll(choices);
        return new Setting<>(name, byDefault, "one of " + String.join(", ", anyCase.keySet()), text -> {
            T choice = anyCase.get(text);
            if (choice == null) {
                throw new IllegalArgumentException();
            }
            return choice;
        });
    }

    /** Reads a value as a user wrote it. Null and blank both mean unset, as they do to application servers. */
    public T read(@Nullable String text) {
        if (text == null || text.isBlank()) {
            return byDefault;
        }
        try {
            return parser.apply(text.strip());
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw new SettingException(name + " is " + Text.quote(text) + ". It must be " + allowed + ".");
        }
    }

    private static long within(long value, long min, long max) {
        if (value < min || value > max) {
            throw new IllegalArgumentException();
        }
        return value;
    }

    private static long parseMillis(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            throw new IllegalArgumentException();
        }
        TimeUnit unit = switch (time.group(2)) {
            case "s" -> TimeUnit.SECONDS;
            case "m" -> TimeUnit.MINUTES;
            case "h" -> TimeUnit.HOURS;
            case "d" -> TimeUnit.DAYS;
            default -> TimeUnit.MILLISECONDS;
        };
        return unit.toMillis(Long.parseLong(time.group(1)));
    }

    private static long parseSize(String text) {
        Matcher size = SIZE.matcher(text);
        if (!size.matches()) {
            throw new IllegalArgumentException();
        }
        String unit = size.group(2);
        int shift = unit == null ? 0 : 10 * (1 + "KMG".indexOf(unit.toUpperCase(Locale.ROOT)));
        return Math.multiplyExact(Long.parseLong(size.group(1)), 1L << shift);
    }
}
