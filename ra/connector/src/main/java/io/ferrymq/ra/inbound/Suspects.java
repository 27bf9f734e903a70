package io.ferrymq.ra.inbound;

import io.ferrymq.protocol.link.Delivery;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The messages that have failed in one bean, or are in a batch that yet may, and have not ended since. The oldest are
 * forgotten, which at worst costs one more rollback. The monitor guards it.
 */
final class Suspects {
    private static final int MOST = 50_000;

    private final Map<UUID, Suspect> byId = new LinkedHashMap<>();
    private long tries;

    /** Spares a healthy bean the lock, and the decoding of each message's ID. */
    private volatile boolean none = true;

    @Nullable
    Suspect find(Delivery delivery) {
        if (none) {
            return null;
        }
        synchronized (this) {
            return byId.get(idOf(delivery));
        }
    }

    /** Returns a number that is only good for comparing, and is zero for a message that is no suspect. */
    synchronized long lastTried(Delivery delivery) {
        Suspect suspect = find(delivery);
        return suspect == null ? 0 : suspect.lastTried;
    }

    synchronized Suspect add(Delivery delivery) {
        Suspect suspect = byId.computeIfAbsent(idOf(delivery), unused -> new Suspect());
        suspect.lastTried = ++tries;
        if (byId.size() > MOST) {
            byId.remove(byId.keySet().iterator().next());
        }
        none = false;
        return suspect;
    }

    synchronized void condemnAll() {
        byId.values().forEach(suspect -> suspect.condemned = true);
    }

    void clear(List<Delivery> ended) {
        if (!none) {
            synchronized (this) {
                ended.forEach(delivery -> byId.remove(idOf(delivery)));
                none = byId.isEmpty();
            }
        }
    }

    private static UUID idOf(Delivery delivery) {
        return delivery.message().envelope().id();
    }
}
