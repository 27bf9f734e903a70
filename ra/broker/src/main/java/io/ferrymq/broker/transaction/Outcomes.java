package io.ferrymq.broker.transaction;

import io.ferrymq.broker.ledger.Alarm;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.link.BrokerException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;

/**
 * Remembers which of a remote client's requests took effect, until the client has heard. Each is logged in the same
 * step as the request's own changes, so after a crash the two agree. Guarded by {@link Turns}.
 */
public final class Outcomes {
    /** Twice as long as a client goes on asking. */
    private static final long MEMORY_MILLIS = Duration.ofHours(24).toMillis();

    private static final int MOST_FOR_ONE_CLIENT = 100_000;

    private final Turns turns;
    private final Ledger ledger;
    private final Alarm alarm;
    /** For each client, the keys of its entries by request number. */
    private final Map<UUID, NavigableMap<Long, Long>> entryKeys = new HashMap<>();
    /** When each client that has entries but no connection was last seen, oldest first. */
    private final Map<UUID, Long> absentSince = new LinkedHashMap<>();

    public Outcomes(Turns turns, Ledger ledger) {
        this.turns = turns;
        this.ledger = ledger;
        alarm = turns.newAlarm(this::forgetTheLongAbsent);
    }

    public void checkRoom(UUID client, long forgetThrough) throws BrokerException {
        NavigableMap<Long, Long> keys = entryKeys.get(client);
        if (keys != null && keys.size() >= MOST_FOR_ONE_CLIENT && keys.firstKey() > forgetThrough) {
            throw new BrokerException(
                    BrokerException.Reason.LIMIT,
                    "A connection may have " + MOST_FOR_ONE_CLIENT
                            + " sends and commits whose outcome it has not heard. Wait for some to complete.");
        }
    }

    public void record(UUID client, long number, long forgetThrough) {
        NavigableMap<Long, Long> keys = keysOf(client);
        while (!keys.isEmpty() && keys.firstKey() <= forgetThrough) {
            ledger.remove(keys.pollFirstEntry().getValue());
        }
        keys.computeIfAbsent(number, unused -> ledger.put(new Entry.Outcome(client, number)));
        ledger.requireSync();
    }

    public void restore(long entryKey, Entry.Outcome outcome) {
        keysOf(outcome.client()).put(outcome.number(), entryKey);
        clientLeft(outcome.client());
    }

    /** Returns the numbers of the requests that took effect, as they will be once the current turn is durable. */
    public Collection<Long> clientReturned(UUID client) {
        absentSince.remove(client);
        if (!entryKeys.containsKey(client)) {
            return List.of();
        }
        ledger.requireSync();
        return keysOf(client).keySet();
    }

    public void clientLeft(UUID client) {
        if (entryKeys.containsKey(client)) {
            absentSince.putIfAbsent(client, turns.now());
            alarm.ringBy(turns.now() + MEMORY_MILLIS);
        }
    }

    public void forget(UUID client) {
        absentSince.remove(client);
        NavigableMap<Long, Long> keys = entryKeys.remove(client);
        if (keys != null) {
            keys.values().forEach(ledger::remove);
        }
    }

    private void forgetTheLongAbsent() {
        while (!absentSince.isEmpty()) {
            Map.Entry<UUID, Long> oldest = absentSince.entrySet().iterator().next();
            if (oldest.getValue() + MEMORY_MILLIS > turns.now()) {
                alarm.ringBy(oldest.getValue() + MEMORY_MILLIS);
                return;
            }
            forget(oldest.getKey());
        }
    }

    private NavigableMap<Long, Long> keysOf(UUID client) {
        return entryKeys.computeIfAbsent(client, unused -> new TreeMap<>());
    }
}
