package io.ferrymq.jms.message;

import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.Values;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.StreamMessage;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A message whose body is a sequence of typed fields, each encoded by {@link Values#write}. */
@SuppressWarnings("NullAway") // It does not follow the nullable type argument of Conversion.
final class FerryStreamMessage extends SequentialMessage implements StreamMessage {
    /** The rest of the field that {@link #readBytes} has begun, until it has reported the field's end. */
    private @Nullable ByteBuffer openField;

    @Override
    public boolean readBoolean() throws JMSException {
        return read(Conversions::toBoolean);
    }

    @Override
    public byte readByte() throws JMSException {
        return read(Conversions::toByte);
    }

    @Override
    public short readShort() throws JMSException {
        return read(Conversions::toShort);
    }

    @Override
    public int readInt() throws JMSException {
        return read(Conversions::toInt);
    }

    @Override
    public long readLong() throws JMSException {
        return read(Conversions::toLong);
    }

    @Override
    public float readFloat() throws JMSException {
        return read(Conversions::toFloat);
    }

    @Override
    public double readDouble() throws JMSException {
        return read(Conversions::toDouble);
    }

    @Override
    public char readChar() throws JMSException {
        return read(Conversions::toChar);
    }

    @Override
    public @Nullable String readString() throws JMSException {
        return read(Conversions::toText);
    }

    @Override
    public @Nullable Object readObject() throws JMSException {
        return read(value -> value);
    }

    @Override
    public int readBytes(byte[] value) throws JMSException {
        ByteBuffer field = openField;
        if (field == null) {
            byte[] bytes = read(Conversions::toBytes);
            if (bytes == null || bytes.length == 0) {
                return bytes == null ? -1 : 0;
            }
            field = ByteBuffer.wrap(bytes);
        }
        int count = Buffers.read(field, value, value.length);
        openField = count < value.length ? null : field;
        return count;
    }

    /** Reads the next field, and stays before it if it cannot be converted. */
    private <T extends @Nullable Object> T read(Conversion<T> conversion) throws JMSException {
        if (openField != null && openField.hasRemaining()) {
            throw new MessageFormatException("readBytes has yet to read the rest of the current field");
        }
        openField = null;
        ByteBuffer in = reader(1);
        int start = in.position();
        try {
            return conversion.apply(Failures.decode(in, Values::read));
        } catch (MessageFormatException | RuntimeException e) {
            in.position(start);
            throw e;
        }
    }

    @Override
    public void writeBoolean(boolean value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeByte(byte value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeShort(short value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeInt(int value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeLong(long value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeFloat(float value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeDouble(double value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeChar(char value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeString(@Nullable String value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeBytes(byte @Nullable [] value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeBytes(byte[] value, int offset, int length) throws JMSException {
        writeObject(Conversions.copyOf(value, offset, length));
    }

    @Override
    public void writeObject(@Nullable Object value) throws JMSException {
        ByteWriter out = writer();
        Conversions.checkBodyValue(value);
        Values.write(out, value);
    }

    @Override
    public void reset() {
        super.reset();
        openField = null;
    }

    @Override
    public void clearBody() {
        super.clearBody();
        openField = null;
    }

    @Override
    public <T> T getBody(Class<T> type) throws JMSException {
        throw new MessageFormatException("The body of a StreamMessage can only be read field by field");
    }

    @Override
    boolean bodyFits(Class<?> type) {
        return false;
    }

    @Override
    BodyType bodyType() {
        return BodyType.STREAM;
    }

    private interface Conversion<T extends @Nullable Object> {
        T apply(@Nullable Object value) throws MessageFormatException;
    }
}
