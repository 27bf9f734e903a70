package io.ferrymq.benchmark.capacity;

/** Measures the time since it was made. */
record Clock(long startNanos) {
    Clock() {
        this(System.nanoTime());
    }

    double millis() {
        return (System.nanoTime() - startNanos) / 1e6;
    }

    double perSecond(int count) {
        return 1000.0 * count / millis();
    }
}
