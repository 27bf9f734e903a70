package io.ferrymq.store;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The changes of one atomic step, in order. Owned by its builder until it is appended, and then by the store. */
public final class Changes implements Iterable<Change> {
    private final List<Change> changes = new ArrayList<>(4);

    public Changes add(Change change) {
        changes.add(change);
        return this;
    }

    public Changes remove(long key) {
        return add(Change.remove(key));
    }

    public boolean isEmpty() {
        return changes.isEmpty();
    }

    @Override
    public Iterator<Change> iterator() {
        return changes.iterator();
    }
}
