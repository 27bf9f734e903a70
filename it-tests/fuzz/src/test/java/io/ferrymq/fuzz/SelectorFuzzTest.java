package io.ferrymq.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.ferrymq.broker.selector.Candidate;
import io.ferrymq.broker.selector.Equality;
import io.ferrymq.broker.selector.Selector;
import io.ferrymq.broker.selector.SelectorSyntaxException;
import io.ferrymq.protocol.message.EncodedMessage;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Any text is refused, or is a selector that agrees with its own index key and with its negation. */
class SelectorFuzzTest {
    private static final EncodedMessage MESSAGE = Seeds.messageTo(Seeds.QUEUE);

    static Stream<byte[]> seeds() {
        return Seeds.texts(
                "size = 3 AND colour IN ('dark réd', 'it''s') OR NOT flag",
                "colour NOT LIKE 'd_%k%!%d' ESCAPE '!' AND colour LIKE '%a%r%'",
                "(price + -ratio) * 0x1Fp-2 / tiny NOT BETWEEN 1e3 AND 017L",
                "JMSPriority >= 0b1_0 AND JMSType <> 'x' AND absent IS NOT NULL",
                "large = 4398046511104.0f AND JMSDeliveryMode = 'PERSISTENT' AND TRUE = flag");
    }

    @MethodSource("seeds")
    @FuzzTest
    void fuzz(byte[] input) {
        String text = new String(input, UTF_8);
        try {
            Selector selector = Selector.parse(text);
            Candidate candidate = new Candidate(MESSAGE, 1);
            if (selector.matches(candidate) && !selector.selectsAll()) {
                Equality equality = selector.equality();
                assertTrue(equality == null || equality.key().equals(candidate.keyOf(equality.identifier())));
                assertFalse(Selector.parse("NOT (" + text + ")").matches(candidate));
            }
        } catch (SelectorSyntaxException refusal) {
            Refusals.assertFitForALog(refusal);
        }
    }
}
