package io.ferrymq.jms.message.rehearsal;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stands in for a queue that slows down with many references to a few values that take long to compare. It stays empty. */
final class PriorityQueue extends java.util.PriorityQueue<Object> {
    @Serial
    private static final long serialVersionUID = -7720805057305804111L;

    private int size;
    private @Nullable Comparator<Object> comparator;

    @Serial
    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        int unusedCapacity = in.readInt();
        List<TimedElement> elements = new ArrayList<>();
        for (int left = size; left > 0; left--) {
            elements.add(new TimedElement(in.readObject(), comparator, (Deadline) in));
        }
        java.util.PriorityQueue<?> unused = new java.util.PriorityQueue<>(elements);
    }
}
