package io.ferrymq.broker.selector;

import java.util.Arrays;

/**
 * Looks for the part of a LIKE pattern between two %s, and never goes back in the text. It tries all places at once: bit n
 * of its state says that the first n + 1 characters of that part have been found. Immutable.
 */
final class LikeSearch {
    private static final LikeSearch NOTHING = new LikeSearch(new int[0]);

    private final int length;
    /** The code points that the pattern names, sorted. */
    private final int[] alphabet;
    /** The bits that each of those may set. */
    private final long[][] acceptedBy;

    private final long[] acceptedByAny;
    /** The bits of characters that a % follows, which stay set. */
    private final long[] lasting;

    private LikeSearch(int[] elements) {
        length = (int) Arrays.stream(elements)
                .filter(element -> element != LikePattern.ANY_RUN)
                .count();
        alphabet = Arrays.stream(elements)
                .filter(element -> element >= 0)
                .sorted()
                .distinct()
                .toArray();
        acceptedBy = new long[alphabet.length][words()];
        acceptedByAny = new long[words()];
        lasting = new long[words()];
        int bit = -1;
        for (int element : elements) {
            if (element != LikePattern.ANY_RUN) {
                set(acceptedBy(element), ++bit);
            } else if (bit >= 0) {
                set(lasting, bit);
            }
        }
    }

    static LikeSearch of(int[] elements) {
        return elements.length == 0 ? NOTHING : new LikeSearch(elements);
    }

    /** Returns the size of the state, which is the work for each character of a text. */
    int words() {
        return (length + Long.SIZE - 1) / Long.SIZE;
    }

    boolean isFoundIn(String text, int from, int to) {
        if (length == 0) {
            return true;
        }
        long[] state = new long[words()];
        for (int at = from; at < to; ) {
            int codePoint = text.codePointAt(at);
            at += Character.charCount(codePoint);
            long[] accepted = acceptedBy(codePoint);
            long carry = 1;
            for (int word = 0; word < state.length; word++) {
                long before = state[word];
                state[word] =
                        ((before << 1 | carry) & (accepted[word] | acceptedByAny[word])) | (before & lasting[word]);
                carry = before >>> (Long.SIZE - 1);
            }
            if ((state[state.length - 1] & bitOf(length - 1)) != 0) {
                return true;
            }
        }
        return false;
    }

    private long[] acceptedBy(int codePoint) {
        int index = Arrays.binarySearch(alphabet, codePoint);
        return index < 0 ? acceptedByAny : acceptedBy[index];
    }

    private static void set(long[] bits, int bit) {
        bits[bit / Long.SIZE] |= bitOf(bit);
    }

    private static long bitOf(int bit) {
        return 1L << (bit % Long.SIZE);
    }
}
