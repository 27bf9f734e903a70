package io.ferrymq.broker.names;

import java.util.List;

/** A name in which {@code *} stands for one dot-separated word, and {@code #} for any number of them. */
public record NamePattern(List<String> words) {
    public static final String ONE_WORD = "*";
    public static final String ANY_WORDS = "#";

    public static NamePattern of(String name) {
        return new NamePattern(List.of(name.split("\\.", -1)));
    }

    public static boolean hasWildcards(String name) {
        return (name.contains(ONE_WORD) || name.contains(ANY_WORDS))
                && of(name).words.stream().anyMatch(word -> word.equals(ONE_WORD) || word.equals(ANY_WORDS));
    }

    /**
     * Tells whether this matches every name that the other does; a plain name matches just itself. Only the latest
     * {@code #} is ever widened, which keeps the time quadratic at worst.
     */
    public boolean covers(NamePattern other) {
        int next = 0;
        int afterLatestAny = -1;
        int anyEndsAt = 0;
        for (int at = 0; at < other.words.size(); ) {
            String word = next < words.size() ? words.get(next) : null;
            String otherWord = other.words.get(at);
            if (ANY_WORDS.equals(word)) {
                afterLatestAny = ++next;
                anyEndsAt = at;
            } else if (otherWord.equals(word) || (ONE_WORD.equals(word) && !otherWord.equals(ANY_WORDS))) {
                next++;
                at++;
            } else if (afterLatestAny >= 0) {
                next = afterLatestAny;
                at = ++anyEndsAt;
            } else {
                return false;
            }
        }
        return words.subList(next, words.size()).stream().allMatch(ANY_WORDS::equals);
    }

    /** Tells whether some name matches both. */
    public boolean overlaps(NamePattern other) {
        // Whether what is left of the two can match alike, for this word and for the next.
        boolean[] fromNext = new boolean[other.words.size() + 2];
        for (int mine = words.size(); mine >= 0; mine--) {
            boolean[] fromHere = new boolean[fromNext.length];
            String word = mine < words.size() ? words.get(mine) : null;
            for (int at = other.words.size(); at >= 0; at--) {
                String otherWord = at < other.words.size() ? other.words.get(at) : null;
                if (ANY_WORDS.equals(word) || ANY_WORDS.equals(otherWord)) {
                    fromHere[at] = fromNext[at] || fromHere[at + 1];
                } else if (word == null || otherWord == null) {
                    fromHere[at] = word == null && otherWord == null;
                } else {
                    fromHere[at] = fromNext[at + 1]
                            && (word.equals(otherWord) || word.equals(ONE_WORD) || otherWord.equals(ONE_WORD));
                }
            }
            fromNext = fromHere;
        }
        return fromNext[0];
    }

    @Override
    public String toString() {
        return String.join(".", words);
    }
}
