package io.ferrymq.broker.admin;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds how long a backlog's earliest message has waited. The index keeps no times, so that message is read, but only
 * once while it stays the earliest. Thread-safe.
 */
final class Ages {
    private record Known(long key, long waitingSince) {}

    private final Workings broker;
    private final Map<Backlog, Known> known = Collections.synchronizedMap(new WeakHashMap<>());

    Ages(Workings broker) {
        this.broker = broker;
    }

    /** Called between turns. */
    long of(@Nullable QueuedMessage earliest) throws BrokerException {
        if (earliest == null) {
            return 0;
        }
        Known last = known.get(earliest.backlog());
        while (last == null || last.key != earliest.key()) {
            EncodedMessage message = broker.read(earliest);
            if (message != null) {
                Envelope envelope = message.envelope();
                last = new Known(earliest.key(), Math.max(envelope.timestamp(), envelope.deliveryTime()));
                known.put(earliest.backlog(), last);
                break;
            }
            // A consumer was quicker, which is no reason to call a deep backlog fresh.
            Backlog backlog = earliest.backlog();
            earliest = broker.turns()
                    .query(() -> Optional.ofNullable(backlog.earliest()))
                    .orElse(null);
            if (earliest == null) {
                return 0;
            }
        }
        return Math.max(broker.turns().now() - last.waitingSince, 0);
    }
}
