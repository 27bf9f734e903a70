package io.ferrymq.samples;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The last few things that a page has to show. It has no lock: whoever owns it guards it. */
public final class Latest<T> {
    private final Deque<T> items = new ArrayDeque<>();
    private final int capacity;

    public Latest(int capacity) {
        this.capacity = capacity;
    }

    public void add(T item) {
        items.addFirst(item);
        if (items.size() > capacity) {
            items.removeLast();
        }
    }

    public List<T> newestFirst() {
        return List.copyOf(items);
    }
}
