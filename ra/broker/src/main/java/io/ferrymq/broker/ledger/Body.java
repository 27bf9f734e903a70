package io.ferrymq.broker.ledger;

import io.ferrymq.protocol.message.EncodedMessage;
import org.jspecify.annotations.Nullable;

/** An encoded message in memory, in the store, or in both, and shared by all who hold it. Owned by {@link Bodies}. */
public final class Body {
    long key;
    /** Whether the key is that of a message entry, which goes when the message does. */
    boolean inMessageEntry;

    int holders;

    @Nullable
    EncodedMessage resident;

    Body() {}

    /**
     * Returns a body that is in the store, and has one holder.
     *
     * @param holderKey the key of that holder's own entry, which the body may be in
     */
    public static Body stored(long key, long holderKey) {
        return unpack(key, holderKey, null);
    }

    /** Returns the body that had this key, or {@link Ledger#NO_KEY}, and these {@link #residentArray}. */
    public static Body unpack(long key, long holderKey, byte @Nullable [] residentArray) {
        Body body = new Body();
        body.key = key;
        body.inMessageEntry = key == holderKey;
        body.resident = residentArray == null ? null : EncodedMessage.wrap(residentArray);
        return body.retain();
    }

    /** Tells whether {@link #unpack} would make this body again, so that the object need not be kept. */
    public boolean isJustItsKeyAndBytes() {
        return holders == 1 && (resident == null || resident.isInOnePiece());
    }

    public byte @Nullable [] residentArray() {
        return resident == null ? null : resident.bytes();
    }

    public long key() {
        return key;
    }

    public @Nullable EncodedMessage resident() {
        return resident;
    }

    /** Adds a holder, who must later give it to {@link Bodies#release}. */
    public Body retain() {
        holders++;
        return this;
    }
}
