package io.ferrymq.benchmark.measure;

/** One kind of work, which can be done on any number of messages. */
@FunctionalInterface
public interface Load {
    /** Does the work on that many messages, audits them, and returns the timing of a {@link Stopwatch}. */
    Timing trial(int messages) throws Exception;
}
