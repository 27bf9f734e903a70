package io.ferrymq.broker.ledger;

import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.store.Store;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Keeps bodies in memory up to a budget, and the rest in the store. Guarded by {@link Turns}. */
public final class Bodies {
    /** Roughly what the objects around a resident body take. */
    private static final int OVERHEAD_BYTES = 160;

    private final Store store;
    private final Ledger ledger;
    private final long budgetBytes;
    private long residentBytes;

    public Bodies(Store store, Ledger ledger, long budgetBytes) {
        this.store = store;
        this.ledger = ledger;
        this.budgetBytes = budgetBytes;
    }

    /** Takes in a message, with the caller as its one holder. */
    public Body hold(EncodedMessage message) {
        Body body = new Body();
        body.resident = message;
        residentBytes += weigh(message);
        return body.retain();
    }

    public void release(Body body) {
        if (--body.holders > 0) {
            return;
        }
        if (body.resident != null) {
            residentBytes -= weigh(body.resident);
        }
        if (!body.inMessageEntry) {
            ledger.remove(body.key);
        }
    }

    /** Gives the body an entry of its own, unless it has one, and returns the key. */
    public long store(Body body) {
        if (body.key == Ledger.NO_KEY) {
            body.key =
                    ledger.put(new Entry.Body(), requireNonNull(body.resident).pieces());
        }
        return body.key;
    }

    /**
     * Logs a message's place in a backlog, and returns its key.
     *
     * @param soleHolder whether no other message will share the body, which can then go in the same entry
     */
    public long storeMessage(long backlogKey, Timing timing, Body body, boolean soleHolder) {
        if (!soleHolder || body.key != Ledger.NO_KEY) {
            return ledger.put(new Entry.Message(backlogKey, store(body), timing));
        }
        body.inMessageEntry = true;
        body.key = ledger.put(
                new Entry.Message(backlogKey, Ledger.NO_KEY, timing),
                requireNonNull(body.resident).pieces());
        return body.key;
    }

    /**
     * Leaves a body that no consumer has seen yet to the store alone, if memory is short.
     *
     * @param neededSoon whether it may use the last part of the budget, which deep backlogs leave to flowing messages
     */
    public void fitIntoBudget(Body body, boolean neededSoon) {
        EncodedMessage resident = body.resident;
        if (resident != null && residentBytes > (neededSoon ? budgetBytes : budgetForBacklogs())) {
            store(body);
            residentBytes -= weigh(resident);
            body.resident = null;
        }
    }

    /** Returns the size of a held message, without reading it. The step that stored it must have ended. */
    public int sizeOf(Body body) {
        if (body.resident != null) {
            return body.resident.size();
        }
        return store.sizeOf(body.key) - (body.inMessageEntry ? Entry.MESSAGE_BYTES : Entry.BODY_BYTES);
    }

    public long residentBytes() {
        return residentBytes;
    }

    public long budgetBytes() {
        return budgetBytes;
    }

    /** Tells whether a message of this size is sure to need no disk. */
    public boolean hasMemoryFor(long bytes) {
        return residentBytes + bytes <= budgetForBacklogs();
    }

    /** Returns null if the body has left the store. May be called outside a turn. */
    public @Nullable EncodedMessage read(Body body) throws IOException {
        if (body.resident != null) {
            return body.resident;
        }
        byte[] bytes = store.readBody(body.key);
        return bytes == null ? null : EncodedMessage.wrap(bytes);
    }

    /** Like {@link #read}, between turns. A failure stops the broker, unless it has been shut down under the read. */
    public @Nullable EncodedMessage readBetween(Turns turns, Body body) throws BrokerException {
        try {
            return read(body);
        } catch (IOException e) {
            turns.checkRunning();
            throw turns.fail(e);
        }
    }

    /** Reads a body that the current turn knows to be held. */
    public EncodedMessage readHeld(Body body) throws IOException {
        return requireNonNull(read(body), "A body that is held is missing from the store");
    }

    private long budgetForBacklogs() {
        return budgetBytes - budgetBytes / 4;
    }

    private static long weigh(EncodedMessage message) {
        return (long) message.size() + OVERHEAD_BYTES;
    }
}
