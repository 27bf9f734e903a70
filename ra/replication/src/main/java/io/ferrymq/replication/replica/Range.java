package io.ferrymq.replication.replica;

import io.ferrymq.replication.peer.Payloads;
import io.ferrymq.store.Change;
import io.ferrymq.store.Changes;
import io.ferrymq.store.log.LogStore;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;

/**
 * One slice of a copy: all of a store's entries whose keys are above one key, and no higher than another.
 *
 * <pre>
 * | after: i64 | through: i64 | puts |
 * </pre>
 */
public record Range(long after, long through, ByteString puts) {
    public static final long BEGINNING = Long.MIN_VALUE;
    static final long END = Long.MAX_VALUE;

    private static final int ENOUGH_BYTES = 1 << 20;

    /** The store may change meanwhile. */
    static Range read(LogStore store, long after) throws IOException {
        List<Change> puts = new ArrayList<>();
        long key = after;
        for (int bytes = 0; bytes < ENOUGH_BYTES && key != END; ) {
            key = store.keyAfter(key);
            Change put = store.read(key);
            if (put != null) {
                puts.add(put);
                bytes += ChangeCodec.sizeOf(put);
            }
        }
        return new Range(after, key, ChangeCodec.encode(puts));
    }

    public static Range decode(ByteString bytes) throws IOException {
        DataInputStream in = Payloads.open(bytes);
        return new Range(in.readLong(), in.readLong(), bytes.substring(2 * Long.BYTES));
    }

    public ByteString encode() throws IOException {
        return Payloads.of(out -> {
                    out.writeLong(after);
                    out.writeLong(through);
                })
                .concat(puts);
    }

    public boolean isLast() {
        return through == END;
    }

    /** Makes the store agree with this slice. An entry that belongs there is never missing, even after a crash. */
    void writeTo(LogStore store) throws IOException {
        long previous = after;
        for (Change put : ChangeCodec.decode(puts)) {
            removeBetween(store, previous, put.key());
            store.append(new Changes().add(put));
            previous = put.key();
        }
        removeBetween(store, previous, through);
    }

    private static void removeBetween(LogStore store, long low, long high) throws IOException {
        for (long key = store.keyAfter(low); key < high; key = store.keyAfter(key)) {
            store.append(new Changes().remove(key));
            store.syncIfBehind();
        }
        store.syncIfBehind();
    }
}
