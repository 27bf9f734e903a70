package io.ferrymq.container.app;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Holds beans inside {@code onMessage} until a test lets them go. Thread-safe. */
public final class Gate {
    private static final Set<String> OPEN = ConcurrentHashMap.newKeySet();

    private Gate() {}

    public static void open(String destination) {
        OPEN.add(destination);
    }

    static void pass(String destination) {
        Patience.await().until(() -> OPEN.contains(destination));
    }
}
