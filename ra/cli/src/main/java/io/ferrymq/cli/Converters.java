package io.ferrymq.cli;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.link.Page.Bookmark;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.support.Text;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options. */
final class Converters {
    private Converters() {}

    private static TypeConversionException wrong(String text, String allowed) {
        return new TypeConversionException(Text.quote(text) + " is not " + allowed);
    }

    /** A bare number is milliseconds, as in every setting. */
    static final class Time implements ITypeConverter<Duration> {
        private static final Setting<Long> FORM = Setting.millis("time", 0, 0, Long.MAX_VALUE / 2);

        @Override
        public Duration convert(String text) {
            try {
                return Duration.ofMillis(FORM.parser().apply(text));
            } catch (IllegalArgumentException e) {
                throw wrong(text, "a time such as 500ms, 30s, 5m, 2h or 7d");
            }
        }
    }

    static final class Count implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            if (!text.matches("[1-9]\\d{0,17}")) {
                throw wrong(text, "a whole number of 1 or more");
            }
            return Long.valueOf(text);
        }
    }

    static final class Priority implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("\\d")) {
                throw wrong(text, "a priority from 0 to 9");
            }
            return Integer.valueOf(text);
        }
    }

    static final class PageSize implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("[1-9]\\d{0,8}") || Integer.parseInt(text) > Administration.MOST_PER_PAGE) {
                throw wrong(text, "a whole number from 1 to " + Administration.MOST_PER_PAGE);
            }
            return Integer.valueOf(text);
        }
    }

    /** An empty condition would select every message, and is what a script's unset variable looks like. */
    static final class Condition implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            if (text.isBlank()) {
                throw new TypeConversionException("it is empty; for all messages, leave the option out");
            }
            return text.strip();
        }
    }

    /** Names a destination that is made on first use, where the prefix of a bridge or of STOMP would make a stray queue. */
    static final class Name implements ITypeConverter<String> {
        private static final Pattern PREFIX = Pattern.compile("(?i)(queue|topic):(//)?|/(queue|topic)s?/");

        @Override
        public String convert(String text) {
            Matcher prefix = PREFIX.matcher(text);
            if (prefix.lookingAt()) {
                throw new TypeConversionException("leave out " + Text.quote(prefix.group()) + "; the name alone, "
                        + Text.quote(text.substring(prefix.end())) + ", is a queue's unless --topic is given");
            }
            return text;
        }
    }

    static final class Place implements ITypeConverter<Bookmark> {
        static String textOf(Bookmark bookmark) {
            return bookmark.priority() + "." + bookmark.key();
        }

        @Override
        public Bookmark convert(String text) {
            if (!text.matches("\\d\\.\\d{1,18}")) {
                throw wrong(text, "a bookmark that a page has ended with");
            }
            return new Bookmark(Integer.parseInt(text.substring(0, 1)), Long.parseLong(text.substring(2)));
        }
    }
}
