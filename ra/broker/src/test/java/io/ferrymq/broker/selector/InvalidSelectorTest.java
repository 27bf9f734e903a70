package io.ferrymq.broker.selector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Labels;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InvalidSelectorTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            color = "red"          |  9 | `"`                   | a single quote (write strings as 'text')
            a == 1                 |  3 | `==`                  | = (write one equals sign)
            a != 1                 |  3 | `!=`                  | <> (write <> for not equal)
            a && b                 |  3 | `&`                   | AND
            a = NULL               |  5 | `NULL`                | a value (write IS NULL
            a = 'red               |  5 | `'red`                | a closing quote
            %a = 1                 |  1 | `%`                   | an identifier, a literal or an operator
            a =                    |  4 | the end               | an identifier, a literal or an opening parenthesis
            a b                    |  3 | `b`                   | an operator or the end
            a = b = c              |  7 | `=`                   | an operator or the end
            (a = 1                 |  7 | the end               | an operator or a closing parenthesis
            a NOT NULL             |  7 | `NULL`                | BETWEEN, IN or LIKE
            a IS 1                 |  6 | `1`                   | NULL or NOT NULL
            a BETWEEN 1 OR 2       | 13 | `OR`                  | AND
            a IN 'b'               |  6 | `'b'`                 | an opening parenthesis
            a IN ()                |  7 | `)`                   | a string in single quotes
            a IN (1)               |  7 | `1`                   | a string in single quotes
            a IN ('b' 'c')         | 11 | `'c'`                 | a comma or a closing parenthesis
            a LIKE b               |  8 | `b`                   | a string in single quotes
            a LIKE 'b' ESCAPE '!!' | 19 | `'!!'`                | a string of one character
            a LIKE 'b!' ESCAPE '!' |  8 | `'b!'`                | each escape character to be followed by
            a LIKE '!b' ESCAPE '!' |  8 | `'!b'`                | each escape character to be followed by
            1a IS NULL             |  1 | `1a`                  | a number written as in Java
            9223372036854775808>a  |  1 | `9223372036854775808` | a number in the range of a long
            a = 1e999              |  5 | `1e999`               | a number in the range of a double
            a = 1e-99f             |  5 | `1e-99f`              | a number in the range of a float
            JMSExpiration > 0      |  1 | `JMSExpiration`       | a property or one of [JMSDeliveryMode, JMSPriority
            1 + 'a' = 2            |  5 | `'a'` (a string)      | a number
            'a' > 'b'              |  1 | `'a'` (a string)      | a number
            TRUE > 0               |  1 | `TRUE` (a condition)  | a number
            -'a' = b               |  2 | `'a'` (a string)      | a number
            a BETWEEN 'b' AND 'c'  | 11 | `'b'` (a string)      | a number
            2 + 3                  |  1 | `2 + 3` (a number)    | a condition
            NOT 5                  |  5 | `5` (a number)        | a condition
            a AND 'b'              |  7 | `'b'` (a string)      | a condition
            JMSDeliveryMode = 2    | 19 | `2` (a number)        | a string
            JMSPriority LIKE '1'   |  1 | `JMSPriority` (a number) | a string
            a + 1 IS NULL          |  1 | `a + 1` (a number)    | an identifier
            """)
    void saysWhereWhatWasFoundAndWhatWasExpected(String selector, int position, String found, String expected) {
        assertThatExceptionOfType(SelectorSyntaxException.class)
                .isThrownBy(() -> Selector.parse(selector))
                .withMessageStartingWith(
                        "Invalid selector at position %d: found %s, expected %s", position, found, expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"NULL", "TRUE", "FALSE", "NOT", "AND", "OR", "BETWEEN", "LIKE", "IN", "IS", "escape"})
    void aKeywordIsNoIdentifier(String keyword) {
        assertThatExceptionOfType(SelectorSyntaxException.class).isThrownBy(() -> Selector.parse(keyword + " = 0"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"09", "0x", "0b2", "1_", "0x_1", "1._5", "1e", "1e+", "1.2.3", "1.5L", "1LL", "0x1.8"})
    void refusesWhatJavaWouldNotTakeAsANumber(String literal) {
        assertThatExceptionOfType(SelectorSyntaxException.class)
                .isThrownBy(() -> Selector.parse("a = " + literal))
                .withMessageEndingWith("a number written as in Java");
    }

    @Test
    void quotesTextBrieflyAndWithoutControlCharacters() {
        assertThatExceptionOfType(SelectorSyntaxException.class)
                .isThrownBy(() -> Selector.parse("a = '\n\033" + Character.toString(0x202E) + "x".repeat(1000)))
                .withMessageContaining("`'<U+000A><U+001B><U+202E>" + "x".repeat(36) + "...`");
    }

    @Property(seed = "1", tries = 3000)
    void anyTextIsCompiledOrRefusedCleanly(@ForAll("texts") String text) {
        EncodedMessage message = Candidates.message(true, Labels.NONE, Map.of("n", 0, "s", "a", "b", true));
        try {
            Selector selector = Selector.parse(text);
            Statistics.collect(selector.matches(new Candidate(message, 1)) ? "matched" : "passed over");
        } catch (SelectorSyntaxException refusal) {
            Statistics.collect("refused");
            assertThat(refusal.getMessage()).hasSizeLessThan(600).doesNotContainPattern("\\p{Cc}");
        }
        Statistics.coverage(coverage -> List.of("matched", "passed over", "refused")
                .forEach(outcome -> coverage.check(outcome).count(count -> count > 20)));
    }

    @Provide
    Arbitrary<String> texts() {
        Arbitrary<String> operand =
                Arbitraries.of("n", "s", "b", "missing", "0", "-1.5", "'a'", "TRUE", "(n)", "NOT b");
        Arbitrary<String> operator = Arbitraries.of("=", "<>", "<", "+", "/", "AND", "OR", "LIKE", "BETWEEN 0 AND");
        Arbitrary<String> nearlyValid =
                operand.flatMap(first -> operator.flatMap(symbol -> operand.map(second -> " " + symbol + " " + second))
                        .list()
                        .ofMaxSize(4)
                        .map(rest -> first + String.join("", rest)));
        Arbitrary<String> symbols =
                Arbitraries.strings().withChars("019.xXeEpfLb_+-*/()'<>=,% n").ofMaxLength(12);
        return Arbitraries.oneOf(nearlyValid, symbols, Arbitraries.strings().ofMaxLength(60));
    }
}
