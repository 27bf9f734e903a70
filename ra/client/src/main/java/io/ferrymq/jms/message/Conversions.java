package io.ferrymq.jms.message;

import jakarta.jms.MessageFormatException;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The specification's table of which type can be read as which, for properties, maps and streams. A null is parsed as
 * a null string would be.
 */
final class Conversions {
    private Conversions() {}

    static boolean toBoolean(@Nullable Object value) throws MessageFormatException {
        return value instanceof Boolean flag ? flag : Boolean.parseBoolean(textFor("boolean", value));
    }

    static byte toByte(@Nullable Object value) throws MessageFormatException {
        return value instanceof Byte number ? number : Byte.parseByte(textFor("byte", value));
    }

    static short toShort(@Nullable Object value) throws MessageFormatException {
        return value instanceof Number number && fitsShort(number)
                ? number.shortValue()
                : Short.parseShort(textFor("short", value));
    }

    static int toInt(@Nullable Object value) throws MessageFormatException {
        return value instanceof Number number && fitsInt(number)
                ? number.intValue()
                : Integer.parseInt(textFor("int", value));
    }

    static long toLong(@Nullable Object value) throws MessageFormatException {
        return value instanceof Number number && fitsLong(number)
                ? number.longValue()
                : Long.parseLong(textFor("long", value));
    }

    static float toFloat(@Nullable Object value) throws MessageFormatException {
        return value instanceof Float number ? number : Float.parseFloat(textFor("float", value));
    }

    static double toDouble(@Nullable Object value) throws MessageFormatException {
        return value instanceof Number number && fitsDouble(number)
                ? number.doubleValue()
                : Double.parseDouble(textFor("double", value));
    }

    static char toChar(@Nullable Object value) throws MessageFormatException {
        if (value == null) {
            throw new NullPointerException("A null value cannot be read as char");
        }
        if (value instanceof Character character) {
            return character;
        }
        throw mismatch("char", value);
    }

    static @Nullable String toText(@Nullable Object value) throws MessageFormatException {
        if (value instanceof byte[]) {
            throw mismatch("String", value);
        }
        return value == null ? null : value.toString();
    }

    static byte @Nullable [] toBytes(@Nullable Object value) throws MessageFormatException {
        if (value == null || value instanceof byte[]) {
            return (byte[]) value;
        }
        throw mismatch("byte[]", value);
    }

    static boolean isPropertyValue(@Nullable Object value) {
        return value == null
                || value instanceof String
                || value instanceof Boolean
                || fitsLong(value)
                || fitsDouble(value);
    }

    /** Refuses what a map, stream or bytes body cannot hold. */
    static void checkBodyValue(@Nullable Object value) throws MessageFormatException {
        if (value != null && !(isPropertyValue(value) || value instanceof Character || value instanceof byte[])) {
            throw new MessageFormatException("A body holds primitives, strings and byte arrays, not a "
                    + value.getClass().getTypeName());
        }
    }

    /** Copies a byte array, which is the only value that can be changed. */
    static @Nullable Object copyOf(@Nullable Object value) {
        return value instanceof byte[] bytes ? bytes.clone() : value;
    }

    static byte[] copyOf(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        return Arrays.copyOfRange(bytes, offset, offset + length);
    }

    private static boolean fitsShort(@Nullable Object value) {
        return value instanceof Short || value instanceof Byte;
    }

    private static boolean fitsInt(@Nullable Object value) {
        return value instanceof Integer || fitsShort(value);
    }

    private static boolean fitsLong(@Nullable Object value) {
        return value instanceof Long || fitsInt(value);
    }

    private static boolean fitsDouble(@Nullable Object value) {
        return value instanceof Double || value instanceof Float;
    }

    private static @Nullable String textFor(String type, @Nullable Object value) throws MessageFormatException {
        if (value == null || value instanceof String) {
            return (String) value;
        }
        throw mismatch(type, value);
    }

    private static MessageFormatException mismatch(String type, Object value) {
        return new MessageFormatException(
                "A value of type " + value.getClass().getSimpleName() + " cannot be read as " + type);
    }
}
