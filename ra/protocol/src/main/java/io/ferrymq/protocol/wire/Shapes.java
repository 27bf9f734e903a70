package io.ferrymq.protocol.wire;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ferrymq.protocol.admin.MayBeAbsent;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.Values;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads a value by its declared type, so the bytes never say which class to make.
 *
 * <pre>
 * a primitive  as it is                       a string, byte array  | length: 4 | bytes |
 * an enum      its name                       a list                | count: 4 | elements |
 * a record     its components, in order       a nullable component  | present: 1 | the value, if it is |
 * </pre>
 *
 * Reading throws {@link IllegalArgumentException} or {@link BufferUnderflowException} for malformed bytes.
 */
final class Shapes {
    /** The codec of one type. */
    record Shape(BiConsumer<ByteWriter, @Nullable Object> writer, Function<ByteBuffer, @Nullable Object> reader) {}

    private static final Map<Type, Shape> SIMPLE = Map.of(
            void.class, new Shape((out, nothing) -> {}, in -> null),
            boolean.class, simple(Boolean.class, ByteWriter::putBoolean, Fields::readBoolean),
            int.class, simple(Integer.class, ByteWriter::putInt, ByteBuffer::getInt),
            long.class, simple(Long.class, ByteWriter::putLong, ByteBuffer::getLong),
            double.class,
                    simple(
                            Double.class,
                            (out, real) -> out.putLong(Double.doubleToLongBits(real)),
                            ByteBuffer::getDouble),
            String.class, simple(String.class, ByteWriter::putString, Values::readString),
            byte[].class, simple(byte[].class, ByteWriter::putBytes, Values::readBytes),
            UUID.class, simple(UUID.class, ByteWriter::putUuid, Values::readUuid));

    private Shapes() {}

    static Shape of(AnnotatedType type) {
        return of(type, null);
    }

    static Shape ofRecord(Class<?> type) {
        return ofRecord(type, null);
    }

    /** The argument is what the enclosing record's one type variable stands for. */
    private static Shape of(AnnotatedType annotated, @Nullable Shape argument) {
        Shape shape = ofPresent(annotated, argument);
        return annotated.isAnnotationPresent(MayBeAbsent.class) ? orNull(shape) : shape;
    }

    private static Shape ofPresent(AnnotatedType annotated, @Nullable Shape argument) {
        Type type = annotated.getType();
        if (type instanceof TypeVariable) {
            return requireNonNull(argument);
        }
        if (annotated instanceof AnnotatedParameterizedType generic) {
            Class<?> raw = (Class<?>) ((ParameterizedType) type).getRawType();
            Shape inner = of(generic.getAnnotatedActualTypeArguments()[0], argument);
            return raw == List.class ? listOf(inner) : ofRecord(raw, inner);
        }
        Shape simple = SIMPLE.get(type);
        if (simple != null) {
            return simple;
        }
        return ((Class<?>) type).isEnum() ? ofEnum((Class<?>) type) : ofRecord((Class<?>) type, null);
    }

    private static <T> Shape simple(Class<T> type, BiConsumer<ByteWriter, T> writer, Function<ByteBuffer, T> reader) {
        return new Shape((out, value) -> writer.accept(out, type.cast(requireNonNull(value))), reader::apply);
    }

    private static Shape orNull(Shape shape) {
        return new Shape(
                (out, value) -> {
                    out.putBoolean(value != null);
                    if (value != null) {
                        shape.writer.accept(out, value);
                    }
                },
                in -> Fields.readBoolean(in) ? shape.reader.apply(in) : null);
    }

    private static Shape listOf(Shape element) {
        return simple(
                List.class,
                (out, list) -> Fields.writeList(out, (List<?>) list, (value, to) -> element.writer.accept(to, value)),
                in -> Fields.readList(in, from -> requireNonNull(element.reader.apply(from))));
    }

    private static Shape ofEnum(Class<?> type) {
        Map<String, Object> byName = new HashMap<>();
        for (Object constant : type.getEnumConstants()) {
            byName.put(((Enum<?>) constant).name(), constant);
        }
        return simple(Object.class, (out, constant) -> out.putString(((Enum<?>) constant).name()), in -> {
            Object constant = byName.get(Values.readString(in));
            Fields.require(constant != null, type.getSimpleName());
            return requireNonNull(constant);
        });
    }

    private static Shape ofRecord(Class<?> type, @Nullable Shape argument) {
        RecordComponent[] components = requireNonNull(type.getRecordComponents(), () -> type + " has no wire form");
        List<Method> accessors =
                Stream.of(components).map(RecordComponent::getAccessor).toList();
        List<Shape> parts = Stream.of(components)
                .map(component -> of(component.getAnnotatedType(), argument))
                .toList();
        Class<?>[] types = Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
        Constructor<?> constructor = reflect(() -> type.getConstructor(types));
        return simple(
                Object.class,
                (out, value) -> {
                    for (int i = 0; i < parts.size(); i++) {
                        Method accessor = accessors.get(i);
                        parts.get(i).writer.accept(out, reflect(() -> accessor.invoke(value)));
                    }
                },
                in -> reflect(() -> constructor.newInstance(readAll(parts, in))));
    }

    static @Nullable Object[] readAll(List<Shape> shapes, ByteBuffer in) {
        @Nullable Object[] values = new Object[shapes.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = shapes.get(i).reader.apply(in);
        }
        return values;
    }

    private interface Reflection<T> {
        T run() throws ReflectiveOperationException;
    }

    private static <T> T reflect(Reflection<T> reflection) {
        try {
            return reflection.run();
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(requireNonNullElse(e.getCause(), e));
        }
    }
}
