package io.ferrymq.ra.inbound;

import io.ferrymq.protocol.link.Delivery;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The messages that have failed in one bean, and have not succeeded since. The oldest are forgotten, which at worst costs
 * a batch one more rollback. The monitor guards it.
 */
final class Suspects {
    private static final int MOST = 50_000;
    private static final long NEVER = Long.MAX_VALUE;

    /** Its times are nanoseconds since {@link #epoch}. */
    private record Suspect(long firstFailedAlone, long lastFailed) {}

    private final long epoch = System.nanoTime();
    private final Map<UUID, Suspect> byId = new LinkedHashMap<>();

    /** Spares a healthy bean the lock, and the decoding of each message's ID. */
    private volatile boolean none = true;

    boolean includes(Delivery delivery) {
        return find(delivery) != null;
    }

    /** Tells whether the message first failed by itself, and not as one of a batch, at least this long ago. */
    boolean hasFailedAloneFor(Delivery delivery, Duration time) {
        Suspect suspect = find(delivery);
        return suspect != null && suspect.firstFailedAlone() <= now() - time.toNanos();
    }

    /** Returns a time that is only good for comparing, and is lowest for a message that is no suspect. */
    long lastFailureOf(Delivery delivery) {
        Suspect suspect = find(delivery);
        return suspect == null ? -1 : suspect.lastFailed();
    }

    /** Tells whether this is a message's first failure by itself. */
    synchronized boolean noteFailure(List<Delivery> batch) {
        long now = now();
        long failedAlone = batch.size() == 1 ? now : NEVER;
        boolean first = false;
        for (Delivery delivery : batch) {
            UUID id = idOf(delivery);
            Suspect known = byId.remove(id);
            long before = known == null ? NEVER : known.firstFailedAlone();
            first = failedAlone < before;
            byId.put(id, new Suspect(Math.min(before, failedAlone), now));
            if (byId.size() > MOST) {
                byId.remove(byId.keySet().iterator().next());
            }
        }
        none = false;
        return first;
    }

    void noteSuccess(List<Delivery> batch) {
        if (!none) {
            synchronized (this) {
                batch.forEach(delivery -> byId.remove(idOf(delivery)));
                none = byId.isEmpty();
            }
        }
    }

    private @Nullable Suspect find(Delivery delivery) {
        if (none) {
            return null;
        }
        UUID id = idOf(delivery);
        synchronized (this) {
            return byId.get(id);
        }
    }

    private long now() {
        return System.nanoTime() - epoch;
    }

    private static UUID idOf(Delivery delivery) {
        return delivery.message().envelope().id();
    }
}
