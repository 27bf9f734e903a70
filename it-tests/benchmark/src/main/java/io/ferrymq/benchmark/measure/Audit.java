package io.ferrymq.benchmark.measure;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks that each of a series of payloads arrives at one place exactly once and intact.
 *
 * <p>Any thread may record an arrival. Recording never throws, since a provider would only deliver the message again;
 * the first fault is kept for {@link #verify}.
 */
public final class Audit {
    private final String place;
    private final Payloads payloads;
    private final AtomicIntegerArray arrivals;
    private final AtomicReference<@Nullable String> firstFault = new AtomicReference<>();

    public Audit(String place, Payloads payloads) {
        this.place = place;
        this.payloads = payloads;
        arrivals = new AtomicIntegerArray(payloads.count());
    }

    public void record(byte[] body) {
        try {
            int number = payloads.numberOf(body);
            if (arrivals.getAndIncrement(number) > 0) {
                reject("message " + number + " arrived twice");
            }
        } catch (IllegalArgumentException damage) {
            reject(String.valueOf(damage.getMessage()));
        }
    }

    /** Makes the audit fail. */
    public void reject(String fault) {
        firstFault.compareAndSet(null, fault);
    }

    /** Throws {@link IllegalStateException} if a message was repeated, damaged or foreign, or is missing. */
    public void verify() {
        String fault = firstFault.get();
        if (fault != null) {
            throw failure(fault);
        }
        int[] missing = IntStream.range(0, payloads.count())
                .filter(number -> arrivals.get(number) == 0)
                .toArray();
        if (missing.length > 0) {
            throw failure("%d of %d messages are missing, from message %d"
                    .formatted(missing.length, payloads.count(), missing[0]));
        }
    }

    private IllegalStateException failure(String fault) {
        return new IllegalStateException("The audit of " + place + " failed: " + fault);
    }
}
