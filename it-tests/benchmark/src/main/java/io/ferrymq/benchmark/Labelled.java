package io.ferrymq.benchmark;

import java.util.Locale;

/** An enum constant that users name in lower case, with hyphens. */
public interface Labelled {
    static <E extends Enum<E>> E find(Class<E> type, String label) {
        return Enum.valueOf(type, label.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    String name();

    default String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
