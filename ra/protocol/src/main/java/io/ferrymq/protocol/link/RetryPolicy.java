package io.ferrymq.protocol.link;

/**
 * What happens to a message when its consumer fails.
 *
 * @param maxAttempts after this many failures it goes to the dead-letter queue
 * @param delayMillis the wait after the first failure, which doubles with each further one
 */
public record RetryPolicy(int maxAttempts, long delayMillis, long maxDelayMillis) {
    public static final int UNLIMITED = Integer.MAX_VALUE;
    public static final RetryPolicy AT_ONCE = new RetryPolicy(UNLIMITED, 0, 0);

    public long delayMillisAfter(int failures) {
        return (long) Math.min(Math.scalb((double) delayMillis, failures - 1), (double) maxDelayMillis);
    }
}
