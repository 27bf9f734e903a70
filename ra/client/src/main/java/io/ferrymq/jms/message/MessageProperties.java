package io.ferrymq.jms.message;

import io.ferrymq.protocol.message.Identifiers;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Typed properties with checked names, for a message or a producer. Owned by the thread that uses its holder. */
public final class MessageProperties {
    static final String DELIVERY_COUNT = "JMSXDeliveryCount";

    private final Map<String, @Nullable Object> values;

    public MessageProperties() {
        this(new LinkedHashMap<>());
    }

    MessageProperties(Map<String, @Nullable Object> values) {
        this.values = values;
    }

    /**
     * Sets a property.
     *
     * @throws IllegalArgumentException if the name is null, empty, or not an identifier
     * @throws MessageFormatException if the value is not null, a string, a boolean or a boxed number
     */
    public void set(String name, @Nullable Object value) throws JMSException {
        checkName(name);
        carry(name, value);
    }

    public boolean getBoolean(String name) throws JMSException {
        return Conversions.toBoolean(values.get(name));
    }

    public byte getByte(String name) throws JMSException {
        return Conversions.toByte(values.get(name));
    }

    public short getShort(String name) throws JMSException {
        return Conversions.toShort(values.get(name));
    }

    public int getInt(String name) throws JMSException {
        return Conversions.toInt(values.get(name));
    }

    public long getLong(String name) throws JMSException {
        return Conversions.toLong(values.get(name));
    }

    public float getFloat(String name) throws JMSException {
        return Conversions.toFloat(values.get(name));
    }

    public double getDouble(String name) throws JMSException {
        return Conversions.toDouble(values.get(name));
    }

    public @Nullable String getString(String name) throws JMSException {
        return Conversions.toText(values.get(name));
    }

    public @Nullable Object getObject(String name) {
        return values.get(name);
    }

    public boolean contains(String name) {
        return values.containsKey(name);
    }

    /** Returns an unmodifiable view, which follows later changes. */
    public Set<String> names() {
        return Collections.unmodifiableSet(values.keySet());
    }

    public void clear() {
        values.clear();
    }

    /** Sets each of these properties on a message of any provider. */
    public void copyTo(Message message) throws JMSException {
        for (Map.Entry<String, @Nullable Object> property : values.entrySet()) {
            message.setObjectProperty(property.getKey(), property.getValue());
        }
    }

    /** Sets a property whose name another provider has already accepted. */
    void carry(String name, @Nullable Object value) throws MessageFormatException {
        if (value != null && !Conversions.isPropertyValue(value)) {
            throw new MessageFormatException("The property '" + name + "' cannot hold a "
                    + value.getClass().getTypeName()
                    + ", only a boolean, byte, short, int, long, float, double or String");
        }
        values.put(name, value);
    }

    /** Returns all but the delivery count, which belongs to one receipt of a message. */
    Map<String, @Nullable Object> toSend() {
        if (!contains(DELIVERY_COUNT)) {
            return values;
        }
        Map<String, @Nullable Object> sent = new LinkedHashMap<>(values);
        sent.remove(DELIVERY_COUNT);
        return sent;
    }

    private static void checkName(@Nullable String name) {
        if (name == null || name.isEmpty()) {
            throw new IllegalArgumentException("A property's name cannot be null or empty");
        }
        if (!Identifiers.isPropertyName(name)) {
            throw new IllegalArgumentException("The property name '" + name
                    + "' must be a Java identifier, and none of the selector words " + Identifiers.SELECTOR_WORDS);
        }
    }
}
