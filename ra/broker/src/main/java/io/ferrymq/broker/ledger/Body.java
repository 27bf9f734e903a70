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

    /** Returns the body of a message entry that has its own. */
    public static Body inMessageEntry(long key) {
        Body body = inOwnEntry(key);
        body.inMessageEntry = true;
        body.holders = 1;
        return body;
    }

    /** Returns a body entry that was found in the store, and that nothing holds yet. */
    public static Body inOwnEntry(long key) {
        Body body = new Body();
        body.key = key;
        return body;
    }

    /** Tells whether {@link #inMessageEntry} would make this body again, so that the object need not be kept. */
    public boolean isOnlyInMessageEntry() {
        return inMessageEntry && resident == null;
    }

    public @Nullable EncodedMessage resident() {
        return resident;
    }

    public boolean isHeld() {
        return holders > 0;
    }

    /** Adds a holder, who must later give it to {@link Bodies#release}. */
    public Body retain() {
        holders++;
        return this;
    }
}
