package io.ferrymq.broker.routing;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.admin.Overview;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.UUID;

/**
 * Drops a message whose idempotency key its destination has seen. A key is used in the step that routes its message, so
 * the two agree after any crash. Guarded by {@link Turns}.
 *
 * <p>A prepared branch may yet roll back, so it only <em>holds</em> its keys. Another send with such a key is neither
 * dropped nor kept waiting: whichever commits first is delivered. The hold refuses other content, because the branch's
 * commit cannot be refused, and keeps the key from being forgotten before that commit.
 */
public final class Duplicates {
    /** What a key takes of the index, with its entry's row in the store, when the tables are at their sparsest. */
    public static final int KEY_BYTES = 100;

    /** A unit's sends, in their order. */
    public record Screening(List<Parcel> originals, List<Parcel> duplicates) {}

    /** The prepared messages that hold one key, and the entry of each. */
    private record Hold(int content, Map<Parcel, Long> entryKeys) {}

    private final Ledger ledger;
    private final Bodies bodies;
    private final long mostKeys;
    private final UsedKeys used;
    private final Map<Long, Hold> holds = new HashMap<>();

    /** For each destination, how many of its non-persistent messages wait for the disk because of a key. */
    private final Map<Address, Integer> heldBack = new HashMap<>();

    private long droppedCount;

    /** Keys get half of the index at most, since consuming frees none and other messages must still flow. */
    public Duplicates(Store store, Turns turns, Ledger ledger, Bodies bodies, long windowMillis, long indexLimitBytes) {
        this.ledger = ledger;
        this.bodies = bodies;
        mostKeys = indexLimitBytes / 2 / KEY_BYTES;
        used = new UsedKeys(store, turns, ledger, windowMillis, holds::containsKey);
    }

    public int keyCount() {
        return used.size() + holds.size();
    }

    public Overview.Keys figures() {
        return new Overview.Keys(keyCount(), mostKeys, droppedCount);
    }

    /** Tells the duplicates from the rest, or refuses them all. It changes nothing. */
    public Screening screen(List<Parcel> sends) throws BrokerException, IOException {
        Screening screening = new Screening(new ArrayList<>(sends.size()), new ArrayList<>());
        Map<Long, Integer> newKeys = new HashMap<>();
        for (Parcel send : sends) {
            boolean duplicate = send.fingerprint() != null && isDuplicate(send, newKeys);
            (duplicate ? screening.duplicates : screening.originals).add(send);
        }
        if (!newKeys.isEmpty() && (long) keyCount() + newKeys.size() > mostKeys) {
            throw new BrokerException(
                    BrokerException.Reason.LIMIT,
                    "The broker remembers " + keyCount() + " idempotency keys, and its indexLimit allows " + mostKeys
                            + ". It takes new ones as old ones leave the idempotencyWindow. Shorten that, or give the"
                            + " broker more memory.");
        }
        return screening;
    }

    /** Uses up the parcel. Its sender is answered only once the original is durable. */
    public void drop(Parcel duplicate) {
        droppedCount++;
        bodies.release(duplicate.body());
        ledger.requireSync();
    }

    /** Uses the key of a message that is being committed. Returns false if another has, since its branch was prepared. */
    public boolean admit(Parcel parcel) {
        Fingerprint fingerprint = parcel.fingerprint();
        if (fingerprint != null) {
            if (used.contentOf(fingerprint.hash()).equals(OptionalInt.of(fingerprint.content()))) {
                return false;
            }
            used.add(fingerprint);
            ledger.requireSync();
        }
        if (!parcel.persistent() && (fingerprint != null || isHeldBack(parcel.destination()))) {
            holdBack(parcel.destination());
        }
        return true;
    }

    /** Returns the ID of the message that was sent first, given a duplicate that this turn has dropped. */
    public UUID originalOf(EncodedMessage duplicate) throws BrokerException, IOException {
        return used.messageIdOf(Fingerprint.of(duplicate).hash());
    }

    /** Holds the key, if there is one, of a screened message whose branch is being prepared. */
    public void hold(Parcel parcel) {
        Fingerprint fingerprint = parcel.fingerprint();
        if (fingerprint == null) {
            return;
        }
        // Screening found the key too old, and a hold must not bring it back.
        used.forget(fingerprint.hash());
        // A restart loses a non-persistent message, and then it should leave no key.
        long entryKey = parcel.persistent()
                ? ledger.put(new Entry.HeldKey(
                        parcel.body().key(), fingerprint.hash(), fingerprint.content(), fingerprint.messageId()))
                : Ledger.NO_KEY;
        restoreHold(entryKey, parcel);
    }

    /** Ends the hold, if there is one, once the parcel has been committed or rolled back. */
    public void release(Parcel parcel) {
        Fingerprint fingerprint = parcel.fingerprint();
        if (fingerprint == null) {
            return;
        }
        Map<Parcel, Long> entryKeys = requireNonNull(holds.get(fingerprint.hash())).entryKeys;
        ledger.remove(requireNonNull(entryKeys.remove(parcel)));
        if (entryKeys.isEmpty()) {
            holds.remove(fingerprint.hash());
        }
    }

    public void restore(long entryKey, Entry.UsedKey entry) {
        used.take(entryKey, entry);
    }

    public void restoreHold(long entryKey, Parcel parcel) {
        Fingerprint fingerprint = requireNonNull(parcel.fingerprint());
        holds.computeIfAbsent(fingerprint.hash(), unused -> new Hold(fingerprint.content(), new HashMap<>(2)))
                .entryKeys
                .put(parcel, entryKey);
    }

    private boolean isDuplicate(Parcel send, Map<Long, Integer> newKeys) throws BrokerException, IOException {
        Fingerprint fingerprint = requireNonNull(send.fingerprint());
        OptionalInt content = used.contentOf(fingerprint.hash());
        if (content.isPresent()) {
            checkContent(send, content.getAsInt());
            return true;
        }
        Hold hold = holds.get(fingerprint.hash());
        if (hold != null) {
            checkContent(send, hold.content);
        }
        Integer earlierInUnit = newKeys.putIfAbsent(fingerprint.hash(), fingerprint.content());
        if (earlierInUnit != null) {
            checkContent(send, earlierInUnit);
        }
        return earlierInUnit != null;
    }

    private void checkContent(Parcel send, int first) throws BrokerException, IOException {
        if (requireNonNull(send.fingerprint()).content() != first) {
            throw new BrokerException(
                    BrokerException.Reason.KEY_REUSED,
                    "The idempotency key " + Text.quote(Fingerprint.keyOf(bodies.readHeld(send.body())))
                            + " belongs to a message with other content, which was sent to "
                            + Text.quote(send.destination().name())
                            + " before. Give each message a key of its own, and repeat it only in a retry.");
        }
    }

    private boolean isHeldBack(Address destination) {
        return !heldBack.isEmpty() && heldBack.containsKey(destination);
    }

    /** Consumers see a message only once its key is durable, and later non-persistent ones must not overtake it. */
    private void holdBack(Address destination) {
        heldBack.merge(destination, 1, Integer::sum);
        ledger.requireSync();
        ledger.whenDurable(
                () -> heldBack.computeIfPresent(destination, (same, count) -> count == 1 ? null : count - 1));
    }
}
