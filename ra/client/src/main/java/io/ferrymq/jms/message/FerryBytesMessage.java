package io.ferrymq.jms.message;

import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.ByteWriter;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A message whose body is raw bytes, with values in the formats of {@link java.io.DataOutput}. */
final class FerryBytesMessage extends SequentialMessage implements BytesMessage {

    @Override
    public long getBodyLength() throws JMSException {
        return reader().limit();
    }

    @Override
    public boolean readBoolean() throws JMSException {
        return readByte() != 0;
    }

    @Override
    public byte readByte() throws JMSException {
        return reader(Byte.BYTES).get();
    }

    @Override
    public int readUnsignedByte() throws JMSException {
        return Byte.toUnsignedInt(readByte());
    }

    @Override
    public short readShort() throws JMSException {
        return reader(Short.BYTES).getShort();
    }

    @Override
    public int readUnsignedShort() throws JMSException {
        return Short.toUnsignedInt(readShort());
    }

    @Override
    public char readChar() throws JMSException {
        return reader(Character.BYTES).getChar();
    }

    @Override
    public int readInt() throws JMSException {
        return reader(Integer.BYTES).getInt();
    }

    @Override
    public long readLong() throws JMSException {
        return reader(Long.BYTES).getLong();
    }

    @Override
    public float readFloat() throws JMSException {
        return reader(Float.BYTES).getFloat();
    }

    @Override
    public double readDouble() throws JMSException {
        return reader(Double.BYTES).getDouble();
    }

    @Override
    public String readUTF() throws JMSException {
        ByteBuffer in = reader(Short.BYTES);
        int bytes = Short.BYTES + Short.toUnsignedInt(in.getShort(in.position()));
        try {
            String text = new DataInputStream(Buffers.streamOf(reader(bytes))).readUTF();
            in.position(in.position() + bytes);
            return text;
        } catch (IOException e) {
            throw Failures.format("The next bytes are not a string in modified UTF-8", e);
        }
    }

    @Override
    public int readBytes(byte[] value) throws JMSException {
        return readBytes(value, value.length);
    }

    @Override
    public int readBytes(byte[] value, int length) throws JMSException {
        ByteBuffer in = reader();
        Objects.checkFromIndexSize(0, length, value.length);
        return Buffers.read(in, value, length);
    }

    @Override
    public void writeBoolean(boolean value) throws JMSException {
        writer().putBoolean(value);
    }

    @Override
    public void writeByte(byte value) throws JMSException {
        writer().putByte(value);
    }

    @Override
    public void writeShort(short value) throws JMSException {
        writer().putShort(value);
    }

    @Override
    public void writeChar(char value) throws JMSException {
        writer().putShort(value);
    }

    @Override
    public void writeInt(int value) throws JMSException {
        writer().putInt(value);
    }

    @Override
    public void writeLong(long value) throws JMSException {
        writer().putLong(value);
    }

    @Override
    public void writeFloat(float value) throws JMSException {
        writer().putInt(Float.floatToIntBits(value));
    }

    @Override
    public void writeDouble(double value) throws JMSException {
        writer().putLong(Double.doubleToLongBits(value));
    }

    @Override
    public void writeUTF(String value) throws JMSException {
        ByteWriter out = writer();
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        try {
            new DataOutputStream(encoded).writeUTF(value);
        } catch (IOException e) {
            throw Failures.format("writeUTF takes a string of at most 65535 encoded bytes", e);
        }
        out.putRaw(encoded.toByteArray(), 0, encoded.size());
    }

    @Override
    public void writeBytes(byte[] value) throws JMSException {
        writeBytes(value, 0, value.length);
    }

    @Override
    public void writeBytes(byte[] value, int offset, int length) throws JMSException {
        ByteWriter out = writer();
        Objects.checkFromIndexSize(offset, length, value.length);
        out.putRaw(value, offset, length);
    }

    @Override
    public void writeObject(Object value) throws JMSException {
        Conversions.checkBodyValue(Objects.requireNonNull(value, "A BytesMessage cannot hold null"));
        if (value instanceof Boolean flag) {
            writeBoolean(flag);
        } else if (value instanceof Byte number) {
            writeByte(number);
        } else if (value instanceof Short number) {
            writeShort(number);
        } else if (value instanceof Character character) {
            writeChar(character);
        } else if (value instanceof Integer number) {
            writeInt(number);
        } else if (value instanceof Long number) {
            writeLong(number);
        } else if (value instanceof Float number) {
            writeFloat(number);
        } else if (value instanceof Double number) {
            writeDouble(number);
        } else if (value instanceof String text) {
            writeUTF(text);
        } else {
            writeBytes((byte[]) value);
        }
    }

    @Override
    public <T> @Nullable T getBody(Class<T> type) throws JMSException {
        checkBodyAssignableTo(type, "byte[]");
        reset();
        ByteBuffer body = encodedBody();
        if (!body.hasRemaining()) {
            return null;
        }
        byte[] copy = new byte[body.remaining()];
        body.get(copy);
        return type.cast(copy);
    }

    @Override
    boolean bodyFits(Class<?> type) {
        return type.isAssignableFrom(byte[].class) || !encodedBody().hasRemaining();
    }

    @Override
    BodyType bodyType() {
        return BodyType.BYTES;
    }
}
