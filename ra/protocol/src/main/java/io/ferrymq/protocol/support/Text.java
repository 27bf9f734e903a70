package io.ferrymq.protocol.support;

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
}
