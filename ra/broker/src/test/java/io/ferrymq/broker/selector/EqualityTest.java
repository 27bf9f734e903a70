package io.ferrymq.broker.selector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EqualityTest {
    private final Candidate candidate = Candidates.with(Map.of("s", "a", "n", (byte) -5, "b", true, "zero", -0.0));

    @ParameterizedTest
    @CsvSource(quoteCharacter = '"', textBlock = """
            s = 'a',                          s
            'a' = s,                          s
            n = -5,                           n
            n = -5.0,                         n
            zero = 0,                         zero
            b = TRUE,                         b
            JMSPriority = 7,                  JMSPriority
            n < 0 AND s = 'a' AND b = TRUE,   s
            b AND (n < 0 AND (s = 'a')),      s
            """)
    void findsTheTermToIndexOn(String selector, String identifier) throws Exception {
        assertThat(Selector.parse(selector).equality())
                .isEqualTo(new Equality(identifier, candidate.keyOf(identifier)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "n <> 1", "n >= 1", "n = m", "1 = 1", "n + 1 = 2", "NOT n = 1", "n = 1 OR s = 'a'"})
    void findsNoneWhereNoTermIsRequired(String selector) throws Exception {
        assertThat(Selector.parse(selector).equality()).isNull();
    }

    @Test
    void keysTellValuesApart() {
        assertThat(List.of(1, 2, 1.5, 16_777_215, 16_777_216, "1", true, "true"))
                .extracting(value -> Candidates.with(Map.of("x", value)).keyOf("x"))
                .doesNotHaveDuplicates()
                .doesNotContainNull();
        assertThat(candidate.keyOf("missing")).isNull();
    }

    @Property(seed = "3")
    void aMessageThatMatchesHasTheKey(@ForAll("wholeNumbers") long number) throws Exception {
        List<String> literals = List.of("" + number, number + "L", number + "f", number + "d", number + ".5");
        List<Number> values =
                List.of((byte) number, (short) number, (int) number, number, (float) number, (double) number);
        int matched = 0;
        for (String literal : literals) {
            Selector selector = Selector.parse("x = " + literal);
            for (Number value : values) {
                Candidate message = Candidates.with(Map.of("x", value));
                if (selector.matches(message)) {
                    matched++;
                    assertThat(selector.equality()).isEqualTo(new Equality("x", message.keyOf("x")));
                }
            }
        }
        assertThat(matched).isGreaterThanOrEqualTo(10);
    }

    /** Rounding is most delicate just beside the midpoint of two floats. */
    @Provide
    Arbitrary<Long> wholeNumbers() {
        Arbitrary<Long> besideMidpoints = Combinators.combine(
                        Arbitraries.longs().between(-(1 << 24), (1 << 24) - 1),
                        Arbitraries.integers().between(0, 38),
                        Arbitraries.integers().between(-1, 1))
                .as((significand, shift, nudge) -> ((2 * significand + 1) << shift) + nudge);
        return Arbitraries.oneOf(Arbitraries.longs(), besideMidpoints);
    }
}
