package io.ferrymq.jms.message;

import static io.ferrymq.jms.message.Trips.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.StreamMessage;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ConversionTest {
    private static final Class<?> NO = MessageFormatException.class;
    private static final Class<?> NAN = NumberFormatException.class;
    private static final Class<?> NPE = NullPointerException.class;
    private static final byte[] BYTES = {1, 2};

    private static final List<String> COLUMNS =
            List.of("Boolean", "Byte", "Short", "Char", "Int", "Long", "Float", "Double", "String", "Bytes");

    /** Each row is a written value, then what reading it as each column gives. */
    private static final Object[][] TABLE = {
        {true, true, NO, NO, NO, NO, NO, NO, NO, "true", NO},
        {(byte) -1, NO, (byte) -1, (short) -1, NO, -1, -1L, NO, NO, "-1", NO},
        {(short) 2, NO, NO, (short) 2, NO, 2, 2L, NO, NO, "2", NO},
        {'3', NO, NO, NO, '3', NO, NO, NO, NO, "3", NO},
        {4, NO, NO, NO, NO, 4, 4L, NO, NO, "4", NO},
        {5L, NO, NO, NO, NO, NO, 5L, NO, NO, "5", NO},
        {6.5f, NO, NO, NO, NO, NO, NO, 6.5f, 6.5, "6.5", NO},
        {7.5, NO, NO, NO, NO, NO, NO, NO, 7.5, "7.5", NO},
        {"8", false, (byte) 8, (short) 8, NO, 8, 8L, 8f, 8.0, "8", NO},
        {"True", true, NAN, NAN, NO, NAN, NAN, NAN, NAN, "True", NO},
        {BYTES, NO, NO, NO, NO, NO, NO, NO, NO, NO, BYTES},
        {null, false, NAN, NAN, NPE, NAN, NAN, NPE, NPE, null, null},
    };

    static Stream<Arguments> cells() {
        return Arrays.stream(TABLE)
                .flatMap(row ->
                        COLUMNS.stream().map(column -> Arguments.of(row[0], column, row[1 + COLUMNS.indexOf(column)])));
    }

    static Stream<Arguments> propertyCells() {
        return cells().filter(cell -> !(cell.get()[0] instanceof Character || cell.get()[0] instanceof byte[]))
                .filter(cell -> !Set.of("Char", "Bytes").contains(cell.get()[1]));
    }

    @ParameterizedTest
    @MethodSource("propertyCells")
    void convertsProperties(Object written, String column, Object expected) throws Exception {
        Message sent = Messages.plain();
        sent.setObjectProperty("p", written);
        Message message = roundTrip(sent);

        expect(
                expected,
                () -> Message.class
                        .getMethod("get" + column + "Property", String.class)
                        .invoke(message, "p"));
    }

    @ParameterizedTest
    @MethodSource("cells")
    void convertsMapEntries(Object written, String column, Object expected) throws Exception {
        MapMessage sent = Messages.map();
        sent.setObject("p", written);
        MapMessage message = roundTrip(sent);

        expect(
                expected,
                () -> MapMessage.class.getMethod("get" + column, String.class).invoke(message, "p"));
    }

    @ParameterizedTest
    @MethodSource("cells")
    void convertsStreamFieldsAndAdvancesOnlyOnSuccess(Object written, String column, Object expected) throws Exception {
        StreamMessage sent = Messages.stream();
        sent.writeObject(written);
        sent.writeString("next");
        StreamMessage message = roundTrip(sent);

        expect(expected, () -> read(message, column));

        assertThat(message.readObject()).isEqualTo(expected instanceof Class ? written : "next");
    }

    private static Object read(StreamMessage message, String column) throws Exception {
        if (!column.equals("Bytes")) {
            return StreamMessage.class.getMethod("read" + column).invoke(message);
        }
        byte[] buffer = new byte[8];
        int count =
                (int) StreamMessage.class.getMethod("readBytes", byte[].class).invoke(message, buffer);
        return count < 0 ? null : Arrays.copyOf(buffer, count);
    }

    private static void expect(Object expected, Callable<Object> read) throws Exception {
        if (expected instanceof Class<?> failure) {
            assertThatThrownBy(read::call).cause().isExactlyInstanceOf(failure);
        } else {
            assertThat(read.call()).isEqualTo(expected);
        }
    }
}
