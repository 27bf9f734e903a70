package io.ferrymq.broker.routing;

import java.util.List;

/** A topic name in which {@code *} stands for one dot-separated word, and {@code #} for any number of them. */
record TopicPattern(List<String> words) {
    private static final String ONE_WORD = "*";
    private static final String ANY_WORDS = "#";

    static TopicPattern of(String name) {
        return new TopicPattern(split(name));
    }

    static List<String> split(String name) {
        return List.of(name.split("\\.", -1));
    }

    static boolean hasWildcards(String name) {
        return (name.contains(ONE_WORD) || name.contains(ANY_WORDS))
                && split(name).stream().anyMatch(word -> word.equals(ONE_WORD) || word.equals(ANY_WORDS));
    }

    /** Only the latest {@code #} is ever widened, which keeps the time quadratic at worst. */
    boolean matches(List<String> topic) {
        int next = 0;
        int afterLatestAny = -1;
        int anyEndsAt = 0;
        for (int at = 0; at < topic.size(); ) {
            String word = next < words.size() ? words.get(next) : null;
            if (ANY_WORDS.equals(word)) {
                afterLatestAny = ++next;
                anyEndsAt = at;
            } else if (ONE_WORD.equals(word) || topic.get(at).equals(word)) {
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
}
