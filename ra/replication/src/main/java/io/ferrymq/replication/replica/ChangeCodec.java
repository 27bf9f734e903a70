package io.ferrymq.replication.replica;

import io.ferrymq.replication.peer.Payloads;
import io.ferrymq.store.Change;
import io.ferrymq.store.Changes;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;

/**
 * Changes as they travel between nodes, and lie in the Raft log.
 *
 * <pre>
 * put    | 1 | key: i64 | head length: i32 | head | body length: i32 | body |
 * remove | 0 | key: i64 |
 * </pre>
 */
public final class ChangeCodec {
    private static final int REMOVE_BYTES = 1 + Long.BYTES;
    private static final int PUT_BYTES = REMOVE_BYTES + 2 * Integer.BYTES;

    /** A body of this size is shared with the result, since a heap has room for few copies of a large one. */
    private static final int LARGE_BYTES = 256 << 10;

    private ChangeCodec() {}

    public static int sizeOf(Change change) {
        return change.isPut() ? PUT_BYTES + change.head().length + change.bodyLength() : REMOVE_BYTES;
    }

    public static ByteString encode(List<Change> changes) throws IOException {
        List<ByteString> chunks = new ArrayList<>();
        ByteString.Output small = ByteString.newOutput(changes.stream()
                .mapToInt(change -> sizeOf(change) - (isLarge(change) ? change.bodyLength() : 0))
                .sum());
        DataOutputStream out = new DataOutputStream(small);
        for (Change change : changes) {
            out.writeBoolean(change.isPut());
            out.writeLong(change.key());
            if (change.isPut()) {
                out.writeInt(change.head().length);
                out.write(change.head());
                out.writeInt(change.bodyLength());
            }
            if (isLarge(change)) {
                chunks.add(small.toByteString());
                small.reset();
                change.bodyPieces().forEach(piece -> chunks.add(UnsafeByteOperations.unsafeWrap(piece)));
            } else {
                for (ByteBuffer piece : change.bodyPieces()) {
                    out.write(piece.array(), piece.arrayOffset() + piece.position(), piece.remaining());
                }
            }
        }
        chunks.add(small.toByteString());
        return ByteString.copyFrom(chunks);
    }

    static Changes decode(ByteString bytes) throws IOException {
        DataInputStream in = Payloads.open(bytes);
        Changes changes = new Changes();
        for (int kind = in.read(); kind >= 0; kind = in.read()) {
            long key = in.readLong();
            changes.add(kind == 0 ? Change.remove(key) : Change.put(key, readBytes(in), readBytes(in)));
        }
        return changes;
    }

    private static boolean isLarge(Change change) {
        return change.bodyLength() >= LARGE_BYTES;
    }

    private static byte[] readBytes(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }
}
