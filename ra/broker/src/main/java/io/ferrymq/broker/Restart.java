package io.ferrymq.broker;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.Keeping;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Body;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.routing.Fingerprint;
import io.ferrymq.broker.routing.Parcel;
import io.ferrymq.broker.selector.SelectorSyntaxException;
import io.ferrymq.protocol.support.RationedLog;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Rebuilds the broker's state from the store's entries, and removes those that nothing needs. It reads the entries that
 * describe things first, which have no body, so that the many messages can go straight to their places. Owned by the first turn.
 */
final class Restart {
    private static final RationedLog LOG = new RationedLog(Restart.class);

    private final Parts parts;
    private final Map<Long, Backlog> backlogs = new HashMap<>();
    private final StoredBodies bodies = new StoredBodies();
    private final Map<Long, Map.Entry<Long, Entry.Attempts>> attemptsByMessage = new HashMap<>();
    private final Map<Long, Entry.Branch> branches = new TreeMap<>();
    private final Map<Long, Map.Entry<Long, Entry.HeldKey>> heldKeysByBody = new HashMap<>();
    private final Set<Long> keysInDoubt = new HashSet<>();
    private final Map<Long, QueuedMessage> messagesInDoubt = new HashMap<>();

    /** What operators have left, which refers to the rest by name. */
    private final Map<Long, Entry> decisions = new TreeMap<>();

    private long crashKey = Ledger.NO_KEY;
    private boolean crashed;

    Restart(Parts parts) {
        this.parts = parts;
    }

    void restore() throws IOException {
        parts.store.loadBodiless((key, head) -> restore(key, Entry.read(head)));
        parts.store.load((key, head) -> {
            parts.ledger.noteKey(key);
            if (Entry.isMessage(head)) {
                restoreMessage(key, (Entry.Message) Entry.read(head));
            } else {
                restoreIfItHasABody(key, Entry.read(head));
            }
        });
        for (Map.Entry<Long, Entry.Branch> branch : branches.entrySet()) {
            restoreBranch(branch.getKey(), branch.getValue());
        }
        for (Map.Entry<Long, Entry> decision : decisions.entrySet()) {
            restoreDecision(decision.getKey(), decision.getValue());
        }
        removeLeftovers();
        recordCrash();
    }

    private void restore(long key, Entry entry) {
        if (entry instanceof Entry.Message message) {
            bodies.noteHolder(message.bodyKey());
        } else if (entry instanceof Entry.Queue queue) {
            backlogs.put(key, parts.destinations.restoreQueue(key, queue));
        } else if (entry instanceof Entry.Subscription subscription) {
            restoreSubscription(key, subscription);
        } else if (entry instanceof Entry.Attempts attempts) {
            attemptsByMessage.put(attempts.messageKey(), Map.entry(key, attempts));
        } else if (entry instanceof Entry.Branch branch) {
            branches.put(key, branch);
            branch.sends().forEach(send -> bodies.noteHolder(send.bodyKey()));
            keysInDoubt.addAll(branch.receivedKeys());
        } else if (entry instanceof Entry.HeldKey held) {
            heldKeysByBody.put(held.bodyKey(), Map.entry(key, held));
        } else if (entry instanceof Entry.Outcome outcome) {
            parts.outcomes.restore(key, outcome);
        } else if (entry instanceof Entry.Crash) {
            crashKey = key;
        } else if (entry instanceof Entry.Running) {
            crashed = true;
            parts.ledger.remove(key);
        } else {
            decisions.put(key, entry);
        }
    }

    private void restoreIfItHasABody(long key, Entry entry) {
        if (entry instanceof Entry.Body) {
            bodies.noteEntry(key);
        } else if (entry instanceof Entry.UsedKey used) {
            parts.duplicates.restore(key, used);
        }
    }

    private void restoreDecision(long key, Entry entry) {
        if (entry instanceof Entry.Created created) {
            parts.destinations.restoreCreated(key, created.destination());
        } else if (entry instanceof Entry.Pause pause) {
            parts.destinations.restorePause(key, pause.backlog());
        } else if (entry instanceof Entry.Heuristic outcome) {
            parts.branches.restore(key, outcome);
        } else if (entry instanceof Entry.Site
                || entry instanceof Entry.RoutePosition
                || entry instanceof Entry.Arrived) {
            parts.routes().restore(key, entry);
        } else if (entry instanceof Entry.CommitRecord record) {
            new CommitLog(parts, record.route()).keep(key, record);
        }
    }

    private void restoreSubscription(long key, Entry.Subscription subscription) {
        try {
            backlogs.put(key, parts.subscriptions.restore(key, subscription));
        } catch (SelectorSyntaxException e) {
            throw new IllegalStateException(
                    "The stored subscription " + subscription.terms().name() + " is unreadable", e);
        }
    }

    private void restoreMessage(long key, Entry.Message entry) {
        Body body = entry.bodyKey() == Ledger.NO_KEY ? Body.stored(key, key) : bodies.hold(entry.bodyKey());
        Backlog backlog = backlogs.get(entry.backlogKey());
        if (backlog == null) {
            // Its subscription was deleted, and the broker stopped before it had swept up.
            parts.ledger.remove(key);
            parts.bodies.release(body);
            return;
        }

        QueuedMessage message = backlog.admit(key, Keeping.LOGGED, entry.timing(), body);
        Map.Entry<Long, Entry.Attempts> attempts = attemptsByMessage.isEmpty() ? null : attemptsByMessage.remove(key);
        if (attempts != null) {
            message.setAttempts(attempts.getKey(), attempts.getValue());
        }
        if (!keysInDoubt.isEmpty() && keysInDoubt.contains(key)) {
            messagesInDoubt.put(key, message);
        } else {
            parts.inventory.enqueue(message);
        }
    }

    private void restoreBranch(long key, Entry.Branch branch) throws IOException {
        List<Parcel> sends = branch.sends().stream().map(this::restoreSend).toList();
        List<QueuedMessage> received = branch.receivedKeys().stream()
                .map(messagesInDoubt::get)
                .filter(Objects::nonNull)
                .toList();
        if (branch.id().isOfBridge()) {
            parts.branches.batches().add(key, branch, received);
            return;
        }
        parts.branches.restore(key, branch, sends, received);
        LOG.log(
                Level.INFO,
                () -> "The prepared XA branch " + branch.id() + " waits for its transaction manager."
                        + " Start the server that began it, if that is not running.");
    }

    private Parcel restoreSend(Entry.Branch.Send send) {
        Body body = bodies.hold(send.bodyKey());
        Map.Entry<Long, Entry.HeldKey> held = heldKeysByBody.remove(send.bodyKey());
        Fingerprint fingerprint = held == null ? null : Fingerprint.of(held.getValue());
        Parcel parcel = new Parcel(send.destination(), send.origin(), true, send.timing(), body, fingerprint);
        if (held != null) {
            parts.duplicates.restoreHold(held.getKey(), parcel);
        }
        return parcel;
    }

    private void removeLeftovers() {
        heldKeysByBody.values().forEach(held -> parts.ledger.remove(held.getKey()));
        attemptsByMessage.values().forEach(attempts -> parts.ledger.remove(attempts.getKey()));
        bodies.removeUnheld(parts.ledger);
    }

    private void recordCrash() {
        if (crashed) {
            parts.ledger.remove(crashKey);
            crashKey = parts.ledger.put(new Entry.Crash());
        }
        parts.inventory.setCrashKey(crashKey);
    }
}
