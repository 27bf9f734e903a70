package io.ferrymq.store;

/** Puts or removes one entry. The arrays are shared, so nobody changes them. */
public final class Change {
    private static final byte[] EMPTY = {};

    private final long key;
    private final boolean put;
    private final byte[] head;
    private final byte[] body;

    private Change(long key, boolean put, byte[] head, byte[] body) {
        this.key = key;
        this.put = put;
        this.head = head;
        this.body = body;
    }

    public static Change put(long key, byte[] head, byte[] body) {
        return new Change(key, true, head, body);
    }

    public static Change put(long key, byte[] head) {
        return put(key, head, EMPTY);
    }

    public static Change remove(long key) {
        return new Change(key, false, EMPTY, EMPTY);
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

    public byte[] body() {
        return body;
    }
}
