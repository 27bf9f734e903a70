package io.ferrymq.store;

import java.nio.ByteBuffer;
import java.util.List;

/** Puts or removes one entry. The arrays and buffers are shared, so nobody changes them. */
public final class Change {
    private static final byte[] EMPTY = {};

    private final long key;
    private final boolean put;
    private final byte[] head;
    private final List<ByteBuffer> bodyPieces;
    private final int bodyLength;

    private Change(long key, boolean put, byte[] head, List<ByteBuffer> bodyPieces) {
        this.key = key;
        this.put = put;
        this.head = head;
        this.bodyPieces = bodyPieces;
        int length = 0;
        for (int i = 0; i < bodyPieces.size(); i++) {
            length += bodyPieces.get(i).remaining();
        }
        bodyLength = length;
    }

    public static Change put(long key, byte[] head, byte[] body) {
        return put(key, head, List.of(ByteBuffer.wrap(body)));
    }

    /** The body is what remains in the buffers, one after the other. Each must have an array behind it. */
    public static Change put(long key, byte[] head, List<ByteBuffer> bodyPieces) {
        return new Change(key, true, head, bodyPieces);
    }

    public static Change put(long key, byte[] head) {
        return put(key, head, List.of());
    }

    public static Change remove(long key) {
        return new Change(key, false, EMPTY, List.of());
    }

    public long key() {
        return key;
    }

    public boolean isPut() {
        return put;
    }

    public byte[] head() {
        return head;
    }

    public int bodyLength() {
        return bodyLength;
    }

    /** Returns the buffers themselves, whose positions nobody moves. */
    public List<ByteBuffer> bodyPieces() {
        return bodyPieces;
    }

    /** Returns the body in one array, which is a copy unless it was put as one. */
    public byte[] body() {
        if (bodyPieces.size() == 1 && bodyPieces.get(0).array().length == bodyLength) {
            return bodyPieces.get(0).array();
        }
        ByteBuffer body = ByteBuffer.allocate(bodyLength);
        bodyPieces.forEach(piece -> body.put(piece.duplicate()));
        return body.array();
    }
}
