package io.ferrymq.broker.backlog;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.ledger.Action;
import io.ferrymq.broker.ledger.Alarm;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.policy.Policy;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The messages that a policy has taken out of their backlogs, until they are moved to another queue. A move reads and
 * writes the message, so it is left to turns of its own; till then the store has the message where it was, and a restart
 * takes it out again. Guarded by {@link Turns}.
 */
public final class Departures implements Action {
    private static final long MILLIS_BETWEEN_LOOKS_FOR_ROOM = 1000;

    /** Carries out the moves. */
    public interface Mover {
        boolean hasRoomFor(long bytes) throws IOException;

        /** Ends the message, and puts what becomes of it in another queue, within the current turn. */
        void move(QueuedMessage message, Fate fate) throws IOException;
    }

    private record Way(Backlog backlog, Fate fate) {
        /** Returns null unless an operator has since said that the messages may go, which works on a full disk too. */
        @Nullable
        Fate fateInstead() {
            if (backlog.isDeleted() && backlog.identity().isDurable()) {
                return Fate.REMOVED;
            }
            if (fate == Fate.EXPIRED) {
                return backlog.policy().keepsExpired() ? null : Fate.EXPIRED;
            }
            return backlog.policy().whenFull() == Policy.WhenFull.DROP_OLDEST ? Fate.DROPPED : null;
        }
    }

    private final Inventory inventory;
    private final Alarm alarm;

    /** They take turns. There may be millions of messages, so they are kept as compactly as in a backlog. */
    private final Map<Way, Lanes> ways = new LinkedHashMap<>();

    private @Nullable Mover mover;
    private long restUntil;

    Departures(Inventory inventory, Turns turns) {
        this.inventory = inventory;
        alarm = turns.newAlarm(this);
    }

    public void setMover(Mover mover) {
        this.mover = mover;
    }

    /** Takes a message that has left its lane. */
    void add(QueuedMessage message, Fate fate) {
        message.backlog.noteDeparture(message);
        ways.computeIfAbsent(new Way(message.backlog, fate), way -> new Lanes(way.backlog, inventory))
                .add(message);
        alarm.ringBy(restUntil);
    }

    /** Moves one slice. A way whose next message has no room holds up no other. */
    @Override
    public void run() throws IOException {
        long bytes = 0;
        int blocked = 0;
        boolean gotOn = false;
        for (int left = Turns.SLICE; left > 0 && bytes < Turns.SLICE_BYTES && blocked < ways.size(); left--) {
            Way way = ways.keySet().iterator().next();
            Lanes lanes = requireNonNull(ways.remove(way));
            QueuedMessage message = requireNonNull(lanes.earliest());
            Fate instead = way.fateInstead();
            int size = instead == null ? inventory.sizeOf(message.body) : 0;
            if (instead != null || requireNonNull(mover).hasRoomFor(bytes + size)) {
                lanes.remove(message);
                end(message, way, instead);
                bytes += size;
                blocked = 0;
                gotOn = true;
            } else {
                blocked++;
            }
            if (lanes.size() > 0) {
                ways.put(way, lanes);
            }
        }
        restUntil = gotOn ? 0 : inventory.turns.now() + MILLIS_BETWEEN_LOOKS_FOR_ROOM;
        if (!ways.isEmpty()) {
            alarm.ringBy(restUntil);
        }
    }

    private void end(QueuedMessage message, Way way, @Nullable Fate instead) throws IOException {
        way.backlog.noteMove();
        if (instead == null) {
            requireNonNull(mover).move(message, way.fate);
        } else {
            inventory.discard(message, instead);
        }
    }
}
