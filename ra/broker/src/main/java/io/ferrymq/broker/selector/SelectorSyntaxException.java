package io.ferrymq.broker.selector;

/** Says where a selector is wrong, what was found there and what was expected. The message is safe to log. */
public final class SelectorSyntaxException extends Exception {
    private static final long serialVersionUID = 1L;
    private static final int MAX_EXCERPT_CODE_POINTS = 40;

    /** The offset counts from zero; the position that users read counts from one. */
    SelectorSyntaxException(int offset, String found, String expected) {
        super("Invalid selector at position " + (offset + 1) + ": found " + found + ", expected " + expected);
    }

    /** Quotes the start of a user's text, with whatever would not show as itself replaced by its code. */
    static String excerpt(String text) {
        StringBuilder out = new StringBuilder("`");
        text.codePoints()
                .limit(MAX_EXCERPT_CODE_POINTS)
                .forEach(c -> out.append(isVisible(c) ? Character.toString(c) : "<U+%04X>".formatted(c)));
        boolean cut = text.codePointCount(0, text.length()) > MAX_EXCERPT_CODE_POINTS;
        return out.append(cut ? "...`" : "`").toString();
    }

    private static boolean isVisible(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL, Character.FORMAT, Character.SURROGATE -> false;
            default -> codePoint == ' ' || !Character.isSpaceChar(codePoint);
        };
    }
}
