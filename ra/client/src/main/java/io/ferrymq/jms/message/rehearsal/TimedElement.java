package io.ferrymq.jms.message.rehearsal;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** An element that looks at the time whenever a collection hashes or compares it. */
final class TimedElement implements Comparable<TimedElement> {
    private final Object element;
    private final @Nullable Comparator<Object> order;
    private final Deadline deadline;

    TimedElement(Object element, @Nullable Comparator<Object> order, Deadline deadline) {
        this.element = element;
        this.order = order;
        this.deadline = deadline;
    }

    @Override
    @SuppressWarnings("unchecked") // The original collection makes the same cast.
    public int compareTo(TimedElement other) {
        deadline.checkTime();
        return order == null
                ? ((Comparable<Object>) element).compareTo(other.element)
                : order.compare(element, other.element);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        deadline.checkTime();
        return other instanceof TimedElement that && element.equals(that.element);
    }

    @Override
    public int hashCode() {
        deadline.checkTime();
        return element.hashCode();
    }
}
