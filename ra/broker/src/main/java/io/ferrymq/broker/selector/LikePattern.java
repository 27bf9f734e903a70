package io.ferrymq.broker.selector;

import java.util.stream.IntStream;

/** A LIKE pattern over code points. Matching takes no memory, and at worst the text's length times the pattern's. */
final class LikePattern {
    static final int NO_ESCAPE = -1;

    private static final int ANY_ONE = -2;
    private static final int ANY_RUN = -3;
    private static final int END = -4;

    /** Code points and wildcards, then {@link #END}. */
    private final int[] elements;

    private LikePattern(int[] elements) {
        this.elements = elements;
    }

    static LikePattern compile(Token pattern, int escape) throws SelectorSyntaxException {
        String text = pattern.unquoted();
        if (text.length() > Selector.MAX_PATTERN_CHARS) {
            throw pattern.unexpected("a pattern of at most " + Selector.MAX_PATTERN_CHARS + " characters");
        }
        IntStream.Builder elements = IntStream.builder();
        int[] codePoints = text.codePoints().toArray();
        for (int at = 0; at < codePoints.length; ) {
            int c = codePoints[at++];
            if (c != escape) {
                elements.add(element(c));
            } else if (at < codePoints.length && (codePoints[at] == escape || element(codePoints[at]) < 0)) {
                elements.add(codePoints[at++]);
            } else {
                throw pattern.unexpected("each escape character to be followed by _, % or itself");
            }
        }
        return new LikePattern(elements.add(END).build().toArray());
    }

    private static int element(int codePoint) {
        return switch (codePoint) {
            case '_' -> ANY_ONE;
            case '%' -> ANY_RUN;
            default -> codePoint;
        };
    }

    /** On a mismatch only the latest % takes more text: whatever an earlier one could take, it can take too. */
    boolean matches(String text) {
        int element = 0;
        int at = 0;
        int afterRun = -1;
        int runEnd = 0;
        while (at < text.length()) {
            int c = text.codePointAt(at);
            if (elements[element] == ANY_RUN) {
                afterRun = ++element;
                runEnd = at;
                if (elements[element] == END) {
                    return true;
                }
            } else if (elements[element] == c || elements[element] == ANY_ONE) {
                element++;
                at += Character.charCount(c);
            } else if (afterRun >= 0) {
                runEnd += Character.charCount(text.codePointAt(runEnd));
                element = afterRun;
                at = runEnd;
            } else {
                return false;
            }
        }
        while (elements[element] == ANY_RUN) {
            element++;
        }
        return elements[element] == END;
    }
}
