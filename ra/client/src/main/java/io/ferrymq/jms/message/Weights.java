package io.ferrymq.jms.message;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Works out how many elements hashing a collection would visit. Sets that share nested sets take exponential time to
 * hash, which nothing can interrupt, and wide ones do so at any useful depth limit. Owned by the reading thread.
 */
final class Weights {
    /** Also for a collection that is being weighed, so that a cycle ends. */
    private static final long LEAF = 1;

    /** Far past any limit, and too little to overflow a sum. */
    private static final long HEAVIEST = 1L << 31;

    private final Predicate<Class<?>> isCollection;
    private final Runnable onEachCollection;
    private final IdentityHashMap<Object, Long> known = new IdentityHashMap<>();

    /** The callback may throw, to end the work. */
    Weights(Predicate<Class<?>> isCollection, Runnable onEachCollection) {
        this.isCollection = isCollection;
        this.onEachCollection = onEachCollection;
    }

    /** Weighs an object that has just been read to its end. */
    long weighFinished(@Nullable Object object) {
        if (object == null || isLeaf(object)) {
            return LEAF;
        }
        long weight = weighAfresh(object);
        known.put(object, weight);
        return weight;
    }

    private long weigh(@Nullable Object object) {
        if (object == null || isLeaf(object)) {
            return LEAF;
        }
        Long weight = known.get(object);
        return weight != null ? weight : weighAfresh(object);
    }

    /** Most are strings and numbers, which are much quicker to tell. */
    private boolean isLeaf(Object object) {
        return object instanceof String || object instanceof Number || !isCollection.test(object.getClass());
    }

    private long weighAfresh(Object collection) {
        onEachCollection.run();
        known.put(collection, LEAF);
        long weight = LEAF;
        for (Object element : elementsOf(collection)) {
            weight += weigh(element);
        }
        known.remove(collection);
        return Math.min(weight, HEAVIEST);
    }

    private static List<@Nullable Object> elementsOf(Object collection) {
        List<@Nullable Object> elements = new ArrayList<>();
        try {
            if (collection instanceof Map<?, ?> map) {
                map.forEach((key, value) -> Collections.addAll(elements, key, value));
            } else {
                ((Collection<?>) collection).forEach(elements::add);
            }
        } catch (RuntimeException halfRead) {
            // A cycle led back to a collection that is still being read. What cannot be walked cannot be hashed.
        }
        return elements;
    }
}
