package io.ferrymq.benchmark.measure;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A numbered series of message bodies, each of which can be checked without having been kept.
 *
 * <pre>
 * | series: 4 bytes | number: 4 bytes | random bytes, from a place in the pool that the number picks |
 * </pre>
 *
 * A check is one array comparison against a pool that stays in the processor's cache. Immutable.
 */
public final class Payloads {
    private static final int HEADER_BYTES = 2 * Integer.BYTES;
    private static final int POOL_PLACES = 8191;

    private final int series = ThreadLocalRandom.current().nextInt();
    private final int count;
    private final int bodyBytes;
    private final byte[] pool;

    public Payloads(int count, int bodyBytes) {
        this.count = count;
        this.bodyBytes = bodyBytes;
        pool = new byte[POOL_PLACES + bodyBytes];
        new SplittableRandom(series).nextBytes(pool);
    }

    public int count() {
        return count;
    }

    public int bodyBytes() {
        return bodyBytes;
    }

    public byte[] body(int number) {
        return ByteBuffer.allocate(bodyBytes)
                .putInt(series)
                .putInt(number)
                .put(pool, placeOf(number), bodyBytes - HEADER_BYTES)
                .array();
    }

    /** The number that a body claims to have. Only an {@link Audit} tells whether it is intact. */
    public static int claimedNumber(byte[] body) {
        return ByteBuffer.wrap(body).getInt(Integer.BYTES);
    }

    /** Throws {@link IllegalArgumentException} unless the body is one of this series, and intact. */
    int numberOf(byte[] body) {
        if (body.length != bodyBytes) {
            throw new IllegalArgumentException("a body has " + body.length + " bytes, not " + bodyBytes);
        }
        ByteBuffer header = ByteBuffer.wrap(body);
        if (header.getInt() != series) {
            throw new IllegalArgumentException("a message is damaged, or left over from an earlier trial");
        }
        int number = header.getInt();
        if (number < 0 || number >= count || !hasRandomBytesOf(number, body)) {
            throw new IllegalArgumentException("message " + number + " is damaged");
        }
        return number;
    }

    private boolean hasRandomBytesOf(int number, byte[] body) {
        int place = placeOf(number);
        return Arrays.equals(body, HEADER_BYTES, bodyBytes, pool, place, place + bodyBytes - HEADER_BYTES);
    }

    private static int placeOf(int number) {
        return number % POOL_PLACES;
    }
}
