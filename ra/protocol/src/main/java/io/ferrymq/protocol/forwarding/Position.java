package io.ferrymq.protocol.forwarding;

import io.ferrymq.protocol.message.ByteWriter;
import java.nio.ByteBuffer;

/**
 * A batch's place in a route. A <em>run</em> is an unbroken series of batches, numbered from 1. Its own number is random, so
 * a broker that has gone back in time, or another one, never takes a batch for one that it has had.
 */
public record Position(long run, long sequence) {
    public static final Position NONE = new Position(0, 0);

    public static Position read(ByteBuffer in) {
        return new Position(in.getLong(), in.getLong());
    }

    public void write(ByteWriter out) {
        out.putLong(run).putLong(sequence);
    }

    public Position next() {
        return new Position(run, sequence + 1);
    }

    /** Tells whether a target that stands here is sure to have that batch. */
    public boolean covers(Position batch) {
        return run == batch.run && sequence >= batch.sequence;
    }

    /** Tells whether this batch is the next of the other's run, or the first of another. */
    public boolean mayFollow(Position last) {
        return sequence == (run == last.run ? last.sequence + 1 : 1);
    }
}
