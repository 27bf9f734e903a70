package io.ferrymq.jms.message.rehearsal;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Knows which class stands in for which. */
public final class StandIns {
    /** The serialized form of {@code List.of}, {@code Set.of} and {@code Map.of}. */
    public static final String IMMUTABLE_COLLECTION = "java.util.CollSer";

    private static final Map<String, Class<?>> BY_ORIGINAL = Map.of(
            IMMUTABLE_COLLECTION,
            CollSer.class,
            "java.util.PriorityQueue",
            PriorityQueue.class,
            "java.util.concurrent.ConcurrentHashMap",
            ConcurrentHashMap.class);

    private StandIns() {}

    public static @Nullable Class<?> forClass(String name) {
        return BY_ORIGINAL.get(name);
    }

    public static boolean includes(@Nullable Class<?> type) {
        return type == CollSer.class || type == PriorityQueue.class || type == ConcurrentHashMap.class;
    }
}
