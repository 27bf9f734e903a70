package io.ferrymq.benchmark.measure;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AuditTest {
    private final Payloads payloads = new Payloads(3, 1024);
    private final Audit audit = new Audit("the queue", payloads);

    @Test
    void passesEachMessageOnceInAnyOrder() {
        arrive(2, 0, 1);

        assertThatNoException().isThrownBy(audit::verify);
    }

    @Test
    void findsALostMessage() {
        arrive(0, 2);

        assertFails("1 of 3 messages are missing, from message 1");
    }

    @Test
    void findsARepeatedMessage() {
        arrive(0, 1, 2, 1);

        assertFails("message 1 arrived twice");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4, 7, 8, 1023})
    void findsAFlippedBit(int offset) {
        byte[] body = payloads.body(0);
        body[offset] ^= 1;
        audit.record(body);
        arrive(1, 2);

        assertFails("damaged");
    }

    @Test
    void findsATruncatedMessage() {
        audit.record(Arrays.copyOf(payloads.body(0), 1000));
        arrive(1, 2);

        assertFails("1000 bytes, not 1024");
    }

    @Test
    void findsAMessageOfAnEarlierTrial() {
        audit.record(new Payloads(3, 1024).body(0));
        arrive(1, 2);

        assertFails("earlier trial");
    }

    private void arrive(int... numbers) {
        Arrays.stream(numbers).mapToObj(payloads::body).forEach(audit::record);
    }

    private void assertFails(String fault) {
        assertThatIllegalStateException().isThrownBy(audit::verify).withMessageContainingAll("the queue", fault);
    }
}
