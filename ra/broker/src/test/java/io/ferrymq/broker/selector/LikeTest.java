package io.ferrymq.broker.selector;

import static io.ferrymq.broker.selector.Candidates.matches;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LikeTest {

    @ParameterizedTest
    @CsvSource(quoteCharacter = '"', textBlock = """
            # pattern,           true of,  false of
            '12%3',              123,      1234
            '12%3',              12993,    12
            'l_se',              lose,     loose
            '\\_%' ESCAPE '\\',  _foo,     bar
            '\\_',               \\a,      _
            '%%' ESCAPE '%',     %,        a
            '😀%' ESCAPE '😀',   %,        😀
            '_',                 😀,       ab
            'a.*[b]',            a.*[b],   axb
            'it''s',             it's,     It's
            '',                  "",       a
            """)
    void tellsOneTextFromAnother(String pattern, String like, String unlike) throws Exception {
        assertThat(matches("x LIKE " + pattern, like)).isTrue();
        assertThat(matches("x LIKE " + pattern, unlike)).isFalse();
        assertThat(matches("x NOT LIKE " + pattern, like)).isFalse();
        assertThat(matches("x NOT LIKE " + pattern, unlike)).isTrue();
    }

    @Test
    void wildcardsMatchNewlines() throws Exception {
        assertThat(matches("x LIKE 'a_b%c'", "a\nb\r\nc")).isTrue();
    }

    /** A matcher that tried every way of sharing the text among the wildcards would never finish these. */
    @ParameterizedTest
    @CsvSource({"%a", "%_", "%%", "a%"})
    void survivesHostilePatterns(String piece) throws Exception {
        String selector = "x LIKE '" + piece.repeat(499) + "b'";
        String text = "a".repeat(100_000);

        assertThat(matches(selector, text)).isFalse();
        assertThat(matches(selector, text + "b")).isTrue();
    }

    @Property(seed = "2", tries = 5000)
    void agreesWithARegularExpression(@ForAll("patterns") List<String> pattern, @ForAll("texts") String text)
            throws Exception {
        Pattern reference =
                Pattern.compile(pattern.stream().map(LikeTest::regex).collect(joining()), Pattern.DOTALL);

        assertThat(matches("x LIKE '" + String.join("", pattern) + "' ESCAPE '!'", text))
                .isEqualTo(reference.matcher(text).matches());
    }

    @Property(seed = "3", tries = 300)
    void agreesOnPatternsLongerThanAWord(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        String text = random.ints(300, 0, 2).mapToObj(List.of("a", "b")::get).collect(joining());
        List<String> pattern = new ArrayList<>(
                List.of(text.substring(20, 80 + random.nextInt(200)).split("")));
        for (String change : List.of("%", "_", "%", "a")) {
            pattern.set(random.nextInt(pattern.size()), change);
        }
        String reference = ".*" + pattern.stream().map(LikeTest::regex).collect(joining()) + ".*";

        assertThat(matches("x LIKE '%" + String.join("", pattern) + "%'", text)).isEqualTo(text.matches(reference));
    }

    @Provide
    Arbitrary<List<String>> patterns() {
        return Arbitraries.oneOf(Arbitraries.of("%", "_", "a"), Arbitraries.of("%", "😀", "\n", "!%", "!_", "!!"))
                .list()
                .ofMaxSize(6);
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.oneOf(Arbitraries.of("a", "😀"), Arbitraries.of("a", "\n", "%", "_", "!"))
                .list()
                .ofMaxSize(7)
                .map(parts -> String.join("", parts));
    }

    private static String regex(String element) {
        return switch (element) {
            case "%" -> ".*";
            case "_" -> ".";
            default -> element.startsWith("!") ? element.substring(1) : element;
        };
    }
}
