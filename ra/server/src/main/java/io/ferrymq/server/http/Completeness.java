package io.ferrymq.server.http;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record that is read from JSON has null for a missing key, and for a word that its enum lacks. This refuses both. */
final class Completeness {
    private Completeness() {}

    static void check(String name, @Nullable Object value) {
        if (value == null) {
            throw Refusal.badRequest("The body has no valid " + name + ".");
        }
        if (value instanceof List<?> elements) {
            elements.forEach(element -> check(name, element));
        } else if (value instanceof Record) {
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                check(component.getName(), read(component.getAccessor(), value));
            }
        }
    }

    private static @Nullable Object read(Method accessor, Object record) {
        try {
            accessor.setAccessible(true);
            return accessor.invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
