package io.ferrymq.broker.selector;

import static io.ferrymq.broker.selector.Candidates.matches;
import static io.ferrymq.broker.selector.Candidates.truthOf;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.broker.selector.Candidates.Truth;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Labels;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectorTest {
    private final EncodedMessage message = Candidates.message(
            true,
            new Labels(null, "order-1", "car"),
            Map.ofEntries(
                    entry("color", "blue"),
                    entry("weight", 2600),
                    entry("age", (byte) 17),
                    entry("small", Short.MAX_VALUE),
                    entry("big", Long.MAX_VALUE),
                    entry("ratio", 0.1f),
                    entry("price", 0.1),
                    entry("nan", Double.NaN),
                    entry("Country", "UK"),
                    entry("NumberOfOrders", "2"),
                    entry("quoted", "literal's"),
                    entry("yes", true),
                    entry("no", false),
                    entry("$größe_𝒳", 1),
                    entry("ın", 1)));
    private final Candidate candidate = new Candidate(message, 3);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "JMSType = 'car' AND color = 'blue' AND weight > 2500",
                "JMSDeliveryMode = 'PERSISTENT' AND JMSPriority = 7 AND JMSTimestamp = 1700000000000",
                "JMSMessageID = 'ID:00000000-0000-0001-0000-000000000002'",
                "JMSCorrelationID = 'order-1' AND JMSXDeliveryCount = 3",
                "quoted = 'literal''s' AND '' <> ''''",
                "$größe_𝒳 = 1 AND ın = 1",
                "age bEtWeEn 15 and 19 Or fAlSe",
                "\tage\f=\r\n17 ",
                "age BETWEEN 17 AND 17 AND age NOT BETWEEN 18 AND 19 AND age NOT BETWEEN 1 AND 16",
                "age >= 17 AND age <= 17 AND age < 18 AND age > 16 AND age <> 16",
                "Country IN ('UK', 'US', 'France') AND color NOT IN ('red')",
                "NOT (weight IN ('2600')) AND NOT (weight LIKE '%')",
                "missing IS NULL AND color IS NOT NULL AND COLOR IS NULL",
                "yes",
                "yes = TRUE AND yes <> no AND (age > 1) = yes",
                "TRUE OR TRUE AND FALSE",
                "NOT age = 1",
                "2 + 3 * 4 = 14 AND (2 + 3) * 4 = 20 AND 10 - 3 - 2 = 5 AND 24 / 4 / 2 = 3",
                "-age = -17 AND +age = 17 AND - -age = 17 AND age-1=16 AND 1--1=2",
                "7 / 2 = 3 AND -7 / 2 = -3 AND 7 / 2. = 3.5",
                "small + small = 65534",
                "2147483647 + 1 = -2147483648 AND 2147483647 + 1L = 2147483648",
                "big + 1 = -9223372036854775808 AND -9223372036854775808 / -1 < 0",
                "big > 9223372036854775806",
                "ratio = 0.1f AND price = 0.1 AND ratio <> price",
                "16777217 = 16777216f AND 16777217 <> 16777216d AND 16777216f + 1 = 16777216d",
                "0.0 = -0.0 AND nan <> nan",
                "1.0 / 0 > 1e308 AND 1 / -(0.0) < 0"
            })
    void isTrue(String selector) throws Exception {
        assertThat(truthOf(selector, candidate)).isEqualTo(Truth.TRUE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "NumberOfOrders > 1",
                "NumberOfOrders = 2",
                "NumberOfOrders <> 2",
                "NumberOfOrders + 1 = 3",
                "-NumberOfOrders = -color",
                "NumberOfOrders BETWEEN 1 AND 3",
                "NumberOfOrders NOT BETWEEN 5 AND 6",
                "yes <> 'true'",
                "color >= color",
                "yes > no",
                "color = 'Blue'",
                "age BETWEEN 19 AND 15",
                "age NOT BETWEEN 15 AND 19",
                "age BETWEEN missing AND 1",
                "Country IN ('Peru')",
                "Country NOT IN ('UK', 'US', 'France')",
                "weight IN ('2600')",
                "weight NOT IN ('1')",
                "weight NOT LIKE '1'",
                "weight LIKE '%'",
                "color IS NULL",
                "missing IS NOT NULL",
                "nan = nan OR nan < 1 OR nan >= 1",
                "NOT FALSE AND FALSE"
            })
    void isFalse(String selector) throws Exception {
        assertThat(truthOf(selector, candidate)).isEqualTo(Truth.FALSE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "missing",
                "color",
                "missing = 1",
                "'a' <> missing",
                "missing = missing",
                "missing + 1 > 0",
                "color + 1 + missing > 0",
                "-missing < 0",
                "missing BETWEEN 1 AND 2",
                "missing NOT BETWEEN 1 AND 2",
                "missing IN ('a')",
                "missing NOT IN ('a')",
                "missing LIKE '%'",
                "missing NOT LIKE '%'",
                "age / 0 = 0",
                "big / (age - 17) = 0"
            })
    void isUnknown(String selector) throws Exception {
        assertThat(truthOf(selector, candidate)).isEqualTo(Truth.UNKNOWN);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # left,  right,   AND,     OR
            yes,     yes,     TRUE,    TRUE
            yes,     no,      FALSE,   TRUE
            yes,     missing, UNKNOWN, TRUE
            no,      yes,     FALSE,   TRUE
            no,      no,      FALSE,   FALSE
            no,      missing, FALSE,   UNKNOWN
            missing, yes,     UNKNOWN, TRUE
            missing, no,      FALSE,   UNKNOWN
            missing, missing, UNKNOWN, UNKNOWN
            """)
    void followsTheTruthTables(String left, String right, Truth and, Truth or) throws Exception {
        assertThat(truthOf(left + " AND " + right, candidate)).isEqualTo(and);
        assertThat(truthOf(left + " OR " + right, candidate)).isEqualTo(or);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            0, 0
            +62, 62
            -957, -957
            57l, 57
            1_000, 1000
            017, 15
            0b101, 5
            0X1fL, 31
            0xE+1, 15
            -0x10, -16
            0xFFFFFFFF, -1
            0xFFFFFFFFL, 4294967295
            0x100000000, 4294967296
            9223372036854775807, 9223372036854775807
            -9223372036854775808L, -9223372036854775808
            0x8000000000000000L, -9223372036854775808
            7., 7
            7E3, 7000
            -57.9E2, -5790
            .5e3, 500
            1e+2D, 100
            100e-2f, 1
            2F, 2
            09.0, 9
            0e999, 0
            0x1.8p+1, 3
            """)
    void readsNumbersAsJavaDoes(String literal, long value) throws Exception {
        assertThat(matches("x = " + literal, value)).isTrue();
        assertThat(matches("x = " + literal, value ^ 1)).isFalse();
    }

    @Test
    void seesHeadersThatAreNotSet() throws Exception {
        Candidate bare = new Candidate(Candidates.message(false, Labels.NONE, Map.of()), 1);

        assertThat(truthOf("JMSDeliveryMode = 'NON_PERSISTENT' AND JMSType IS NULL AND JMSCorrelationID IS NULL", bare))
                .isEqualTo(Truth.TRUE);
    }

    @Test
    void aCorrelationIdOfBytesIsPresentButIsNoString() throws Exception {
        Labels labels = new Labels(null, new byte[] {'a'}, null);
        Candidate bytes = new Candidate(Candidates.message(true, labels, Map.of()), 1);

        assertThat(truthOf("JMSCorrelationID IS NULL OR JMSCorrelationID = 'a'", bytes))
                .isEqualTo(Truth.FALSE);
    }

    @Test
    void decodesEachSectionOnceAndTakesAMalformedOneAsMissing() throws Exception {
        Selector selector = Selector.parse("JMSPriority = 7 AND JMSType = 'car' AND age = 17");
        assertThat(selector.matches(candidate)).isTrue();

        Arrays.fill(message.bytes(), (byte) -1);

        assertThat(selector.matches(candidate)).isTrue();
        assertThat(truthOf("JMSPriority IS NULL AND JMSType IS NULL AND age IS NULL", new Candidate(message, 1)))
                .isEqualTo(Truth.TRUE);
    }

    @Test
    void afterThePrefixAStringStandsForWhatItSpells() throws Exception {
        String prefix = "convert_string_expressions:";

        assertThat(matches(prefix + "x = 7 AND 7 = x AND x = '07' AND x * 2 BETWEEN 14 AND 15", "07"))
                .isTrue();
        assertThat(matches(prefix + "x < -1.2", "-1.25e0")).isTrue();
        assertThat(matches(prefix + "x AND x = TRUE", "True")).isTrue();
        assertThat(matches(prefix + "x = 7", 7)).isTrue();
        assertThat(matches(prefix + "x > 0 OR x <= 0 OR x", "7 tons")).isFalse();
        assertThat(Selector.parse(prefix + "x = 7").equality()).isNull();
        assertThat(Selector.parse(prefix + "x = '7'").equality()).isEqualTo(new Equality("x", "7"));
    }

    @Test
    void blankTextSelectsAll() throws Exception {
        assertThat(Selector.parse("")).isSameAs(Selector.ALL);
        assertThat(Selector.parse(" \n")).isSameAs(Selector.ALL);
        assertThat(Selector.ALL.text()).isEmpty();
        assertThat(Selector.ALL.selectsAll()).isTrue();
        assertThat(Selector.ALL.matches(candidate)).isTrue();
    }

    @Test
    void isKnownByItsText() throws Exception {
        Selector selector = Selector.parse("a = 1 ");

        assertThat(selector.text()).isEqualTo("a = 1 ");
        assertThat(selector.selectsAll()).isFalse();
        assertThat(selector)
                .isEqualTo(Selector.parse("a = 1 "))
                .hasSameHashCodeAs(Selector.parse("a = 1 "))
                .isNotEqualTo(Selector.parse("a=1"));
    }
}
