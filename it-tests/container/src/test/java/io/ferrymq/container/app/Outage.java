package io.ferrymq.container.app;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Makes the beans of a destination fail on every message, as they do while their database is down. Thread-safe. */
public final class Outage {
    private static final Set<String> AFFECTED = ConcurrentHashMap.newKeySet();

    private Outage() {}

    public static void begin(String destination) {
        AFFECTED.add(destination);
    }

    public static void end(String destination) {
        AFFECTED.remove(destination);
    }

    public static void check(String destination) {
        if (AFFECTED.contains(destination)) {
            throw new IllegalStateException("The database is down");
        }
    }
}
