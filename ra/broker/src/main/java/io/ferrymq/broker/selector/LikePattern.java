package io.ferrymq.broker.selector;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A LIKE pattern over code points. What lies before its first % and after its last is compared in place, whatever the
 * text's length; only what lies between them must be searched for.
 */
final class LikePattern {
    static final int NO_ESCAPE = -1;
    static final int ANY_ONE = -2;
    static final int ANY_RUN = -3;

    private static final int MISMATCH = -1;

    /** Code points and wildcards. */
    private final int[] elements;
    /** Where the first {@link #ANY_RUN} is, or the number of elements. */
    private final int firstRun;

    private final int lastRun;
    private final LikeSearch search;

    private LikePattern(int[] elements) {
        this.elements = elements;
        int[] runs = IntStream.range(0, elements.length)
                .filter(at -> elements[at] == ANY_RUN)
                .toArray();
        firstRun = runs.length == 0 ? elements.length : runs[0];
        lastRun = runs.length == 0 ? elements.length : runs[runs.length - 1];
        search = LikeSearch.of(Arrays.copyOfRange(elements, firstRun, lastRun));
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
        return new LikePattern(elements.build().toArray());
    }

    private static int element(int codePoint) {
        return switch (codePoint) {
            case '_' -> ANY_ONE;
            case '%' -> ANY_RUN;
            default -> codePoint;
        };
    }

    /** Returns how many times over matching may have to go through a text. */
    int searches() {
        return search.words();
    }

    boolean matches(String text) {
        int from = endOfPrefix(text);
        if (from == MISMATCH || firstRun == elements.length) {
            return from == text.length();
        }
        int to = startOfSuffix(text);
        return to >= from && search.isFoundIn(text, from, to);
    }

    private int endOfPrefix(String text) {
        int at = 0;
        for (int element = 0; element < firstRun; element++) {
            if (at == text.length() || !accepts(element, text.codePointAt(at))) {
                return MISMATCH;
            }
            at += Character.charCount(text.codePointAt(at));
        }
        return at;
    }

    private int startOfSuffix(String text) {
        int at = text.length();
        for (int element = elements.length - 1; element > lastRun; element--) {
            if (at == 0 || !accepts(element, text.codePointBefore(at))) {
                return MISMATCH;
            }
            at -= Character.charCount(text.codePointBefore(at));
        }
        return at;
    }

    private boolean accepts(int element, int codePoint) {
        return elements[element] == codePoint || elements[element] == ANY_ONE;
    }
}
