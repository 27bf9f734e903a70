package io.ferrymq.simulation.support;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counts what happens, and tells a listener line by line if there is one. Owned by one run at a time. */
public final class Trace {
    private final Map<Event, Long> counts = new EnumMap<>(Event.class);
    private final @Nullable Consumer<String> listener;

    public Trace(@Nullable Consumer<String> listener) {
        this.listener = listener;
    }

    public void note(Event event, Object... details) {
        counts.merge(event, 1L, Long::sum);
        if (listener != null) {
            listener.accept(details.length == 0 ? event.name() : event + " " + Arrays.toString(details));
        }
    }

    public void noteIf(boolean happened, Event event) {
        if (happened) {
            note(event);
        }
    }

    public long count(Event event) {
        return counts.getOrDefault(event, 0L);
    }
}
