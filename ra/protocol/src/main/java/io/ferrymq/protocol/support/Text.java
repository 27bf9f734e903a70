package io.ferrymq.protocol.support;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** Makes users' text safe for an error message or a log line. */
public final class Text {
    private static final int MOST_QUOTED_CHARACTERS = 200;
    private static final Pattern LINE_BREAKING = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

    private Text() {}

    public static String quote(String text) {
        return "'" + oneLine(text, MOST_QUOTED_CHARACTERS) + "'";
    }

    public static String oneLine(String text, int mostCharacters) {
        String shortened = text.length() > mostCharacters ? text.substring(0, mostCharacters) + "..." : text;
        return LINE_BREAKING.matcher(shortened).replaceAll(" ");
    }

    /**
     * Spells out, as JSON does, each character that a terminal would obey or hide: controls, line separators, the marks
     * that reverse a line's direction, and half characters.
     */
    public static String visible(String text) {
        StringBuilder shown = null;
        int copied = 0;
        for (int at = 0; at < text.length(); ) {
            int codePoint = text.codePointAt(at);
            int end = at + Character.charCount(codePoint);
            if (isHidden(codePoint)) {
                shown = (shown == null ? new StringBuilder() : shown).append(text, copied, at);
                for (int half = at; half < end; half++) {
                    shown.append(escape(text.charAt(half)));
                }
                copied = end;
            }
            at = end;
        }
        return shown == null ? text : shown.append(text, copied, text.length()).toString();
    }

    private static boolean isHidden(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR,
                    Character.SURROGATE -> true;
            default -> false;
        };
    }

    private static String escape(char hidden) {
        return switch (hidden) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> "\\u" + HexFormat.of().toHexDigits(hidden);
        };
    }
}
