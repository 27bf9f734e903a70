package io.ferrymq.jms.message;

import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.Values;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.MessageFormatException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message whose body is named values, encoded by {@link Values#writeMap}. */
final class FerryMapMessage extends FerryMessage implements MapMessage {
    private static final int EXPECTED_BYTES = 256;

    private @Nullable Map<String, @Nullable Object> entries;

    private Map<String, @Nullable Object> entries() throws MessageFormatException {
        if (entries == null) {
            entries = hasReceivedBody() ? Failures.decode(encodedBody(), Values::readMap) : new LinkedHashMap<>();
        }
        return entries;
    }

    @Override
    public boolean getBoolean(String name) throws JMSException {
        return Conversions.toBoolean(entries().get(name));
    }

    @Override
    public byte getByte(String name) throws JMSException {
        return Conversions.toByte(entries().get(name));
    }

    @Override
    public short getShort(String name) throws JMSException {
        return Conversions.toShort(entries().get(name));
    }

    @Override
    public int getInt(String name) throws JMSException {
        return Conversions.toInt(entries().get(name));
    }

    @Override
    public long getLong(String name) throws JMSException {
        return Conversions.toLong(entries().get(name));
    }

    @Override
    public float getFloat(String name) throws JMSException {
        return Conversions.toFloat(entries().get(name));
    }

    @Override
    public double getDouble(String name) throws JMSException {
        return Conversions.toDouble(entries().get(name));
    }

    @Override
    public char getChar(String name) throws JMSException {
        return Conversions.toChar(entries().get(name));
    }

    @Override
    public @Nullable String getString(String name) throws JMSException {
        return Conversions.toText(entries().get(name));
    }

    @Override
    public byte @Nullable [] getBytes(String name) throws JMSException {
        return Conversions.toBytes(getObject(name));
    }

    @Override
    public @Nullable Object getObject(String name) throws JMSException {
        return Conversions.copyOf(entries().get(name));
    }

    @Override
    public Enumeration<String> getMapNames() throws JMSException {
        return Collections.enumeration(List.copyOf(entries().keySet()));
    }

    @Override
    public boolean itemExists(String name) throws JMSException {
        return entries().containsKey(name);
    }

    @Override
    public void setBoolean(String name, boolean value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setByte(String name, byte value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setShort(String name, short value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setInt(String name, int value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setLong(String name, long value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setFloat(String name, float value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setDouble(String name, double value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setChar(String name, char value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setString(String name, @Nullable String value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setBytes(String name, byte @Nullable [] value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setBytes(String name, byte[] value, int offset, int length) throws JMSException {
        put(name, Conversions.copyOf(value, offset, length));
    }

    @Override
    public void setObject(String name, @Nullable Object value) throws JMSException {
        put(name, Conversions.copyOf(value));
    }

    private void put(@Nullable String name, @Nullable Object value) throws JMSException {
        checkBodyWritable();
        if (name == null || name.isEmpty()) {
            throw new IllegalArgumentException("The name of a map entry cannot be null or empty");
        }
        Conversions.checkBodyValue(value);
        entries().put(name, value);
    }

    @Override
    public void clearBody() {
        super.clearBody();
        entries = null;
    }

    @Override
    public <T> @Nullable T getBody(Class<T> type) throws JMSException {
        checkBodyAssignableTo(type, "Map");
        if (entries().isEmpty()) {
            return null;
        }
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        entries().forEach((name, value) -> copy.put(name, Conversions.copyOf(value)));
        return type.cast(copy);
    }

    @Override
    boolean bodyFits(Class<?> type) throws JMSException {
        return type.isAssignableFrom(Map.class) || entries().isEmpty();
    }

    @Override
    BodyType bodyType() {
        return BodyType.MAP;
    }

    @Override
    ByteBuffer encodeWrittenBody() {
        ByteWriter out = new ByteWriter(EXPECTED_BYTES);
        if (entries != null) {
            Values.writeMap(out, entries);
        }
        return out.view();
    }
}
