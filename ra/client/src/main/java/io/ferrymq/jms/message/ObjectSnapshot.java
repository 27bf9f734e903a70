package io.ferrymq.jms.message;

import jakarta.jms.MessageFormatException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An object as it was when the application set it. The bytes never left this message, so restoring them needs no trust,
 * and uses the very classes that were written, whichever loaders they came from.
 */
final class ObjectSnapshot {
    private final byte[] bytes;
    private final Map<String, Class<?>> classes;

    private ObjectSnapshot(byte[] bytes, Map<String, Class<?>> classes) {
        this.bytes = bytes;
        this.classes = classes;
    }

    static ObjectSnapshot of(Serializable object) throws MessageFormatException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Map<String, Class<?>> classes = new HashMap<>();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
            @Override
            protected void annotateClass(Class<?> type) {
                classes.put(type.getName(), type);
            }
        }) {
            out.writeObject(object);
        } catch (IOException e) {
            throw Failures.format("The " + object.getClass().getTypeName() + " cannot be serialized: " + e, e);
        }
        return new ObjectSnapshot(bytes.toByteArray(), classes);
    }

    ByteBuffer bytes() {
        return ByteBuffer.wrap(bytes);
    }

    @Nullable
    Object restore() throws MessageFormatException {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes)) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
                Class<?> written = classes.get(description.getName());
                return written != null ? written : super.resolveClass(description);
            }
        }) {
            return in.readObject();
        } catch (IOException | ClassNotFoundException | RuntimeException e) {
            throw Failures.format("The body cannot be deserialized: " + e, e);
        }
    }
}
