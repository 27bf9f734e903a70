package io.ferrymq.broker.salvage;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.store.log.Inspection;
import io.ferrymq.store.table.LongTable;
import java.io.IOException;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Decides what becomes of each live entry, so that a broker can start on those that are copied. One pass in the order of
 * the keys is enough, since an entry refers only to earlier ones. Owned by the thread that made it.
 */
final class Sieve {
    private final Inspection inspection;
    private final Report report;
    private final Copy copy;
    private final SharedBodies bodies = new SharedBodies();
    private final Holdings holdings;
    private final Branches branches;
    private final Keys keys;
    private final LongTable<Void> lostKeys = new LongTable<>(0);
    private long lastKey = Ledger.NO_KEY;

    Sieve(Inspection inspection, Report report, Copy copy) {
        this.inspection = inspection;
        this.report = report;
        this.copy = copy;
        holdings = new Holdings(copy, report);
        branches = new Branches(copy, report, bodies);
        keys = new Keys(copy, report);
    }

    void run() throws IOException {
        inspection.forEach(this::sift);
        if (inspection.hasGaps() || lostKeys.size() > 0) {
            bodies.forEachUnclaimed(id -> report.lost("ID:" + id + ", unless its transaction never ended"));
            // To the broker it looks like a crash, so it marks every waiting message as redelivered.
            copy.put(lastKey + 1, new Entry.Running());
            keys.leaveOut();
        } else {
            keys.describe();
        }
        holdings.describe();
        branches.describe();
        reportTheUnknown();
    }

    private void sift(Inspection.Found found) throws IOException {
        Decoded decoded = Decoded.of(found.entry());
        if (!found.sound() || !decoded.isWellFormed()) {
            lose(found, decoded);
            return;
        }
        long key = decoded.key();
        Entry entry = requireNonNull(decoded.entry());
        lastKey = key;
        if (entry instanceof Entry.Message place) {
            addMessage(found, decoded, place);
        } else if (entry instanceof Entry.Queue queue) {
            holdings.addQueue(key, queue.name());
        } else if (entry instanceof Entry.Subscription subscription) {
            holdings.addSubscription(key, subscription);
            if (found.mayBeRemoved()) {
                report.note(
                        "If " + Holdings.nameOf(subscription) + " had been deleted, it is back. Unsubscribe it again.");
            }
        } else if (entry instanceof Entry.Branch branch) {
            branches.add(key, branch, found.mayBeRemoved());
        } else if (entry instanceof Entry.Pause pause) {
            report.holds("a pause of the " + pause.backlog());
            copy.add(found.entry());
        } else if (entry instanceof Entry.Heuristic outcome) {
            report.holds("the heuristic " + (outcome.committed() ? "commit" : "rollback") + " of the branch "
                    + outcome.id());
            copy.add(found.entry());
        } else if (entry instanceof Entry.UsedKey) {
            keys.add(found.entry());
        } else if (entry instanceof Entry.Body) {
            bodies.add(key, requireNonNull(decoded.message()).envelope());
            copy.add(found.entry());
        } else if (!(entry instanceof Entry.Outcome)) {
            // The copy has a new identity, so no client asks it about an outcome.
            copy.add(found.entry());
        }
    }

    private void addMessage(Inspection.Found found, Decoded decoded, Entry.Message place) throws IOException {
        UUID id = place.bodyKey() == Ledger.NO_KEY
                ? requireNonNull(decoded.message()).envelope().id()
                : bodies.claim(place.bodyKey());
        Holding holding = holdingOf(place.backlogKey(), decoded.message());
        if (holding == null || holding.hasEnded()) {
            return;
        }
        if (id == null) {
            holding.addLoss();
            report.lost("a message in " + holding.name() + ", whose body is damaged or gone");
            return;
        }
        holding.addMessage(found.mayBeRemoved());
        if (found.mayBeRemoved()) {
            report.mayComeAgain(id, holding);
        }
        copy.put(
                decoded.key(),
                new Entry.Message(holding.key(), place.bodyKey(), place.timing()),
                found.entry().body());
    }

    /** Returns null for a subscription that was deleted, whose messages the broker had yet to sweep up. */
    private @Nullable Holding holdingOf(long key, @Nullable EncodedMessage message) throws IOException {
        Holding holding = holdings.find(key);
        if (holding == null && (lostKeys.seek(key) || (inspection.hasGaps() && !inspection.isLive(key)))) {
            return holdings.standIn(key, message);
        }
        return holding;
    }

    private void lose(Inspection.Found found, Decoded remains) {
        lostKeys.insert(remains.key());
        String place = inspection.placeOf(found);
        if (found.sound()) {
            report.damage("The entry at " + place + " has the right checksum, but is malformed.");
        }
        report.lost("the entry at " + place + ". What is left of it reads as " + describe(remains) + ".");
        Holding holding = holdingIn(remains);
        if (holding != null) {
            holding.addLoss();
        }
    }

    private String describe(Decoded remains) {
        Entry entry = remains.entry();
        Holding holding = holdingIn(remains);
        String where = holding == null ? "" : " in " + holding.name();
        if (remains.message() != null) {
            Envelope envelope = remains.message().envelope();
            return "the message " + envelope.messageId() + " of " + Instant.ofEpochMilli(envelope.timestamp()) + where;
        }
        if (entry instanceof Entry.Message || entry instanceof Entry.Body) {
            return "a message" + where;
        }
        if (entry instanceof Entry.Subscription subscription) {
            return Holdings.nameOf(subscription);
        }
        if (entry instanceof Entry.Branch branch) {
            return Branches.nameOf(branch);
        }
        if (entry instanceof Entry.RoutePosition position) {
            return "the position of a bridge to "
                    + Text.quote(position.destination().name()) + ", whose last messages may come again";
        }
        return entry == null
                ? "nothing"
                : "an entry of the kind " + entry.getClass().getSimpleName();
    }

    private @Nullable Holding holdingIn(Decoded remains) {
        return remains.entry() instanceof Entry.Message place ? holdings.find(place.backlogKey()) : null;
    }

    private void reportTheUnknown() {
        if (inspection.hasGaps()) {
            report.unknown("Part of the log is unreadable or missing, at the places above. Messages, subscriptions and"
                    + " branches that were written there are lost, and cannot be listed. So are acknowledgements, which"
                    + " is why earlier messages may come again.");
        }
        if (!inspection.knowsItsExtent()) {
            report.unknown("Without the manifest, nothing shows whether the oldest or newest segments are missing.");
        }
    }
}
