package io.ferrymq.broker.forwarding;

import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.forwarding.Position;
import io.ferrymq.protocol.forwarding.RouteId;
import io.ferrymq.protocol.support.RationedLog;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The last batch that has arrived on each route, one entry for each. Guarded by {@link Turns}. */
final class Positions {
    private static final RationedLog LOG = new RationedLog(Positions.class);

    /** Nothing says that a route has gone for good, so past this many, the one that has been silent longest is forgotten. */
    private static final int MOST_ROUTES = 100_000;

    private record Kept(long entryKey, Entry.RoutePosition entry) {}

    private final Ledger ledger;

    /** The latest to advance comes last. */
    private final Map<UUID, Kept> byRoute = new LinkedHashMap<>();

    Positions(Ledger ledger) {
        this.ledger = ledger;
    }

    Entry.@Nullable RoutePosition find(RouteId route) {
        Kept kept = byRoute.get(route.id());
        return kept == null ? null : kept.entry();
    }

    Position of(RouteId route) {
        Entry.RoutePosition entry = find(route);
        return entry == null ? Position.NONE : entry.position();
    }

    /** It is synced even for non-persistent messages, which would come twice if a crash took it back. */
    void advance(Entry.RoutePosition entry) {
        restore(ledger.put(entry), entry);
        ledger.requireSync();
        if (byRoute.size() > MOST_ROUTES) {
            forget(byRoute.keySet().iterator().next());
            LOG.log(
                    Level.WARNING,
                    () -> "Bridges have forwarded to this broker on over " + MOST_ROUTES
                            + " routes, so it has forgotten"
                            + " the one that has been silent longest. If that one comes back, its last messages may come"
                            + " twice. Look for brokers that start on a new data directory each time.");
        }
    }

    /** A salvage can leave several for one route, of which the last holds. */
    void restore(long entryKey, Entry.RoutePosition entry) {
        forget(entry.route());
        byRoute.put(entry.route(), new Kept(entryKey, entry));
    }

    private void forget(UUID route) {
        Kept kept = byRoute.remove(route);
        if (kept != null) {
            ledger.remove(kept.entryKey());
        }
    }
}
