package io.ferrymq.protocol.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest {

    @Property(seed = "1")
    void aValueComesBackWithItsType(@ForAll("values") Object value) {
        ByteBuffer in = encode(value);

        assertThat(Values.read(in)).isEqualTo(value);
        assertThat(in.hasRemaining()).isFalse();
    }

    @Property(seed = "2", tries = 300)
    void aValueCutShortIsRefused(@ForAll("values") Object value) {
        ByteBuffer in = encode(value);
        in.limit(in.limit() - 1);

        assertThatThrownBy(() -> Values.read(in))
                .isInstanceOfAny(IllegalArgumentException.class, BufferUnderflowException.class);
    }

    /** No array can be as long as the largest int, so allocating before checking would throw an error instead. */
    @ParameterizedTest
    @ValueSource(ints = {4, Integer.MAX_VALUE, -1, Integer.MIN_VALUE})
    void aFalseLengthIsRefusedBeforeAnythingIsAllocated(int length) {
        for (Object value : List.of("abc", new byte[3])) {
            ByteBuffer in = encode(value).putInt(1, length);

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Values.read(in))
                    .withMessage("A length of %d where 3 bytes remain", length);
        }
    }

    @Test
    void anUnknownTagIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Values.read(ByteBuffer.wrap(new byte[] {99})))
                .withMessageContaining("tag 99");
    }

    @Test
    void anObjectOfAnotherClassIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> encode(new Object()))
                .withMessageContaining("java.lang.Object");
    }

    @Provide
    Arbitrary<Object> values() {
        return Samples.values();
    }

    private static ByteBuffer encode(Object value) {
        ByteWriter out = new ByteWriter(0);
        Values.write(out, value);
        return out.view();
    }
}
