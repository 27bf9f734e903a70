package io.ferrymq.broker.names;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NamePatternTest {
    @Test
    void twoPatternsOverlapIfAndOnlyIfSomeNameMatchesBoth() {
        List<NamePattern> names = upTo(5, "a", "b");
        List<NamePattern> patterns = upTo(3, "a", "b", "*", "#");

        for (NamePattern one : patterns) {
            List<NamePattern> matched = names.stream().filter(one::covers).toList();
            for (NamePattern other : patterns) {
                assertThat(one.overlaps(other))
                        .as("%s and %s", one, other)
                        .isEqualTo(matched.stream().anyMatch(other::covers));
            }
        }
    }

    private static List<NamePattern> upTo(int length, String... words) {
        List<String> all = new ArrayList<>();
        List<String> longest = List.of(words);
        for (int round = 0; round < length; round++) {
            all.addAll(longest);
            longest = longest.stream()
                    .flatMap(start -> Stream.of(words).map(word -> start + "." + word))
                    .toList();
        }
        return all.stream().map(NamePattern::of).toList();
    }
}
