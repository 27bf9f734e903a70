package io.ferrymq.broker.selector;

import static io.ferrymq.broker.selector.Candidates.matches;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
    private static final int SMALL_STACK_BYTES = 512 * 1024;

    @Test
    void longRunsAreNotNesting() throws Exception {
        assertThat(matches(run("(x = %d)", " OR "), 9_999)).isTrue();
        assertThat(matches(run("NOT x = %d", " AND "), 9_999)).isFalse();
        assertThat(matches(run("%d", " + ") + " = x", 49_995_000)).isTrue();
        assertThat(matches("x IN (" + run("'%d'", ", ") + ")", "9999")).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"'(', x = 1, ')'", "'NOT ', x = 1, ''", "'-', x = 1, ''", "'(FALSE OR TRUE AND TRUE = ', TRUE, ')'"})
    void nestsAHundredDeepOnASmallStackAndNoDeeper(String open, String core, String close) throws Exception {
        FutureTask<Boolean> deepest = new FutureTask<>(() -> matches(open.repeat(100) + core + close.repeat(100), 1));
        new Thread(null, deepest, "small-stack", SMALL_STACK_BYTES).start();

        assertThat(deepest.get()).isTrue();
        assertRefused(open.repeat(101) + core + close.repeat(101), "at most 100 levels of nesting");
        assertRefused(open.repeat(9_000), "at most 100 levels of nesting");
    }

    @Test
    void limitsTheLength() throws Exception {
        String longest = "x = 1" + " ".repeat(249_995);

        assertThat(matches(longest, 1)).isTrue();
        assertRefused(longest + " ", "found 250001 characters, expected at most 250000");
    }

    @Test
    void limitsAPattern() throws Exception {
        assertThat(matches("x LIKE '" + "_".repeat(1_000) + "'", "a".repeat(1_000)))
                .isTrue();
        assertRefused("x LIKE '" + "_".repeat(1_001) + "'", "a pattern of at most 1000 characters");
    }

    @Test
    void limitsThePatternsThatMustSearchAndNoOthers() throws Exception {
        String searching = "x LIKE '%b%' OR ";
        String counting16Times = "x LIKE '%" + "b".repeat(998) + "%' OR ";

        assertThat(matches(searching.repeat(100) + run("x LIKE 'a%%%d'", " OR "), "a.9999"))
                .isTrue();
        assertThat(matches(counting16Times.repeat(6) + searching.repeat(4) + "FALSE", "abc"))
                .isTrue();
        assertRefused(searching.repeat(101) + "FALSE", "at most 100 patterns with text between two %s");
        assertRefused(counting16Times.repeat(7) + "FALSE", "at most 100 patterns");
    }

    /** Trying each place in turn would take a billion steps for each of these patterns. */
    @Test
    @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void theCostliestPatternsTakeTimeInProportionToTheText() throws Exception {
        String almost = "x LIKE '%" + "a".repeat(997) + "b";

        assertThat(matches(
                        (almost + "%' OR ").repeat(6) + (almost + "' OR ").repeat(200) + "FALSE",
                        "a".repeat(1_000_000)))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".5", "z"})
    void refusesAnEndlessNumber(String ending) {
        assertRefused("x = " + "1_1".repeat(80_000) + ending, "expected a number");
    }

    private static String run(String format, String separator) {
        return IntStream.range(0, 10_000).mapToObj(format::formatted).collect(joining(separator));
    }

    private static void assertRefused(String selector, String reason) {
        assertThatExceptionOfType(SelectorSyntaxException.class)
                .isThrownBy(() -> Selector.parse(selector))
                .withMessageContaining(reason);
    }
}
