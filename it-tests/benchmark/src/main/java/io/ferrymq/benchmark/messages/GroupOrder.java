package io.ferrymq.benchmark.messages;

import java.util.concurrent.atomic.AtomicIntegerArray;

/** Follows the arrivals of one series of {@link Form#GROUPED} messages. Safe for any thread. */
public final class GroupOrder {
    private final AtomicIntegerArray arrivals = new AtomicIntegerArray(Form.GROUPS);

    /** Counts an arrival, and tells whether it is the next of its group. */
    public boolean isNext(int number) {
        return arrivals.getAndIncrement(number % Form.GROUPS) == number / Form.GROUPS;
    }
}
