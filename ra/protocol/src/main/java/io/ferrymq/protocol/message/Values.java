package io.ferrymq.protocol.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The codec for the values of properties, maps and streams: a tag byte, then the value.
 *
 * <p>Reading throws {@link IllegalArgumentException} or {@link BufferUnderflowException} for malformed bytes, and never
 * allocates more than the input holds.
 */
public final class Values {
    private static final byte NULL = 0;
    private static final byte BOOLEAN = 1;
    private static final byte BYTE = 2;
    private static final byte SHORT = 3;
    private static final byte CHAR = 4;
    private static final byte INT = 5;
    private static final byte LONG = 6;
    private static final byte FLOAT = 7;
    private static final byte DOUBLE = 8;
    private static final byte STRING = 9;
    private static final byte BYTES = 10;

    private Values() {}

    /** Writes null, a boxed primitive, a string or a byte array. */
    public static void write(ByteWriter out, @Nullable Object value) {
        if (value == null) {
            out.putByte(NULL);
        } else if (value instanceof String text) {
            out.putByte(STRING).putString(text);
        } else if (value instanceof Integer number) {
            out.putByte(INT).putInt(number);
        } else if (value instanceof Long number) {
            out.putByte(LONG).putLong(number);
        } else if (value instanceof Boolean flag) {
            out.putByte(BOOLEAN).putBoolean(flag);
        } else if (value instanceof Double number) {
            out.putByte(DOUBLE).putLong(Double.doubleToRawLongBits(number));
        } else if (value instanceof Float number) {
            out.putByte(FLOAT).putInt(Float.floatToRawIntBits(number));
        } else if (value instanceof Short number) {
            out.putByte(SHORT).putShort(number);
        } else if (value instanceof Byte number) {
            out.putByte(BYTE).putByte(number);
        } else if (value instanceof Character character) {
            out.putByte(CHAR).putShort(character);
        } else if (value instanceof byte[] bytes) {
            out.putByte(BYTES).putBytes(bytes);
        } else {
            throw new IllegalArgumentException(
                    "A message cannot hold a " + value.getClass().getName());
        }
    }

    public static @Nullable Object read(ByteBuffer in) {
        byte tag = in.get();
        return switch (tag) {
            case NULL -> null;
            case BOOLEAN -> in.get() != 0;
            case BYTE -> in.get();
            case SHORT -> in.getShort();
            case CHAR -> in.getChar();
            case INT -> in.getInt();
            case LONG -> in.getLong();
            case FLOAT -> in.getFloat();
            case DOUBLE -> in.getDouble();
            case STRING -> readString(in);
            case BYTES -> readBytes(in);
            default -> throw new IllegalArgumentException("Unknown value tag " + tag);
        };
    }

    /** Writes each name and value, with no count: the map runs to the end of its section. */
    public static void writeMap(ByteWriter out, Map<String, ? extends @Nullable Object> map) {
        map.forEach((name, value) -> write(out.putString(name), value));
    }

    /** Reads all that remains as names and values, in their written order. */
    public static Map<String, @Nullable Object> readMap(ByteBuffer in) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        while (in.hasRemaining()) {
            map.put(readString(in), read(in));
        }
        return map;
    }

    /** Reads from a buffer that has an array behind it. */
    public static String readString(ByteBuffer in) {
        int length = readLength(in);
        String text = new String(in.array(), in.arrayOffset() + in.position(), length, UTF_8);
        in.position(in.position() + length);
        return text;
    }

    public static UUID readUuid(ByteBuffer in) {
        return new UUID(in.getLong(), in.getLong());
    }

    public static byte[] readBytes(ByteBuffer in) {
        byte[] bytes = new byte[readLength(in)];
        in.get(bytes);
        return bytes;
    }

    /** Like {@link #readBytes}, without copying them. */
    public static ByteBuffer readView(ByteBuffer in) {
        int length = readLength(in);
        ByteBuffer view = in.slice(in.position(), length);
        in.position(in.position() + length);
        return view;
    }

    private static int readLength(ByteBuffer in) {
        int length = in.getInt();
        if (length < 0 || length > in.remaining()) {
            throw new IllegalArgumentException("A length of " + length + " where " + in.remaining() + " bytes remain");
        }
        return length;
    }
}
