package io.ferrymq.protocol.message;

import java.util.List;

/** Java's rule for identifiers, which property names and package names follow. */
public final class Identifiers {
    /** Names are case-sensitive, so {@code in} is allowed, although a selector would read it as {@code IN}. */
    public static final List<String> SELECTOR_WORDS =
            List.of("NULL", "TRUE", "FALSE", "NOT", "AND", "OR", "BETWEEN", "LIKE", "IN", "IS", "ESCAPE");

    private Identifiers() {}

    public static boolean isPropertyName(String name) {
        return isValid(name) && !SELECTOR_WORDS.contains(name);
    }

    public static boolean isValid(String name) {
        for (int at = 0; at < name.length(); ) {
            int codePoint = name.codePointAt(at);
            if (!(at == 0 ? Character.isJavaIdentifierStart(codePoint) : Character.isJavaIdentifierPart(codePoint))) {
                return false;
            }
            at += Character.charCount(codePoint);
        }
        return !name.isEmpty();
    }
}
