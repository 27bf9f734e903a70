package io.ferrymq.benchmark.messages;

import jakarta.jms.JMSException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;

/** The start of a payload as 48 values, a third each of longs, ints and strings, such as a business record has. */
final class Fields {
    static final int BYTES = 512;
    static final List<String> NAMES =
            IntStream.range(0, 48).mapToObj(field -> "field" + field).toList();

    private static final int BYTES_PER_STRING = 20;

    /** Gives a message's values in order. */
    @FunctionalInterface
    interface Reader {
        Object read(int field) throws JMSException;
    }

    /** Takes a message's values in order. */
    @FunctionalInterface
    interface Writer {
        void write(String name, Object value) throws JMSException;
    }

    private Fields() {}

    static void write(byte[] payload, Writer writer) throws JMSException {
        ByteBuffer bytes = ByteBuffer.wrap(payload);
        byte[] string = new byte[BYTES_PER_STRING];
        for (int field = 0; field < NAMES.size(); field += 3) {
            writer.write(NAMES.get(field), bytes.getLong());
            writer.write(NAMES.get(field + 1), bytes.getInt());
            bytes.get(string);
            writer.write(NAMES.get(field + 2), Base64.getEncoder().encodeToString(string));
        }
    }

    static byte[] read(Reader reader) throws JMSException {
        ByteBuffer bytes = ByteBuffer.allocate(BYTES);
        for (int field = 0; field < NAMES.size(); field += 3) {
            bytes.putLong((Long) reader.read(field))
                    .putInt((Integer) reader.read(field + 1))
                    .put(Base64.getDecoder().decode((String) reader.read(field + 2)));
        }
        return bytes.array();
    }
}
