package io.ferrymq.replication.replica;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;

/**
 * What an entry of the Raft log holds: a batch of changes, or a piece of one that is too large for an entry.
 *
 * <pre>
 * | term: i64 | 1 if it is the first piece, plus 2 if it is the last: i8 | the piece |
 * </pre>
 *
 * @param term the term of the broker that made the batch. A node may lose the lead and regain it before its old broker
 *     has noticed, so a part counts only if its entry has this term.
 */
public record Part(long term, boolean first, boolean last, ByteString piece) {
    private static final int MOST_BYTES = 1 << 20;
    private static final int HEADER_BYTES = Long.BYTES + 1;
    private static final int FIRST = 1;
    private static final int LAST = 2;

    public static List<Part> split(long term, ByteString batch) {
        List<Part> parts = new ArrayList<>();
        for (int from = 0; from < batch.size(); from += MOST_BYTES) {
            int to = Math.min(from + MOST_BYTES, batch.size());
            parts.add(new Part(term, from == 0, to == batch.size(), batch.substring(from, to)));
        }
        return parts;
    }

    static Part decode(ByteString entry) {
        ByteBuffer header = entry.substring(0, HEADER_BYTES).asReadOnlyByteBuffer();
        long term = header.getLong();
        int flags = header.get();
        return new Part(term, (flags & FIRST) != 0, (flags & LAST) != 0, entry.substring(HEADER_BYTES));
    }

    public ByteString encode() {
        ByteBuffer entry = ByteBuffer.allocate(HEADER_BYTES + piece.size());
        piece.copyTo(entry.putLong(term).put((byte) ((first ? FIRST : 0) | (last ? LAST : 0))));
        return UnsafeByteOperations.unsafeWrap(entry.array());
    }
}
