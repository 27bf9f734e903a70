package io.ferrymq.jms.message.rehearsal;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serial;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Stands in for the immutable collections, whose sets and maps slow down with keys that crowd one part of their table. */
final class CollSer implements Serializable {
    @Serial
    private static final long serialVersionUID = 6309168927139932177L;

    private static final int KIND_BITS = 0xff;
    private static final int SET = 2;
    private static final int MAP = 3;

    private int tag;
    private transient List<Object> elements = List.of();

    @Serial
    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        elements = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            elements.add(in.readObject());
        }
        if (is(SET) || is(MAP)) {
            // A map's table is probed just as that of a set of its keys.
            Set<?> unused = Set.of(keyIndexes()
                    .mapToObj(index -> new TimedElement(elements.get(index), null, (Deadline) in))
                    .toArray());
        }
    }

    /** Whatever holds this collection must find it equal to the original. */
    @Serial
    private Object readResolve() {
        if (is(MAP)) {
            return Map.ofEntries(keyIndexes()
                    .mapToObj(index -> Map.entry(elements.get(index), elements.get(index + 1)))
                    .toArray(Map.Entry<?, ?>[]::new));
        }
        return is(SET) ? Set.of(elements.toArray()) : elements.stream().toList();
    }

    private boolean is(int kind) {
        return (tag & KIND_BITS) == kind;
    }

    private IntStream keyIndexes() {
        return IntStream.range(0, elements.size()).filter(index -> is(SET) || index % 2 == 0);
    }
}
