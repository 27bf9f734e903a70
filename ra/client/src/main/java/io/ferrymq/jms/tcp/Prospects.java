package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/**
 * What a link knows about whether a send will be accepted, which matters most to the non-persistent ones that nobody
 * waits for. Thread-safe.
 */
final class Prospects {
    private static final int MOST_TEMPORARIES = 10_000;

    /** Spares each reply a round trip. */
    private final Set<Address> existingTemporaries = ConcurrentHashMap.newKeySet();

    private final AtomicReference<BrokerException> unreported = new AtomicReference<>();

    boolean isKnownToExist(Address destination) {
        return existingTemporaries.contains(destination);
    }

    void noteAccepted(Address destination) {
        if (existingTemporaries.size() >= MOST_TEMPORARIES) {
            forgetTemporaries();
        }
        if (destination.isTemporary()) {
            existingTemporaries.add(destination);
        }
    }

    void forgetTemporaries() {
        existingTemporaries.clear();
    }

    /** The broker has refused a request that awaited no reply. */
    void noteRefusal(BrokerException refusal) {
        if (refusal.reason() == BrokerException.Reason.INVALID_DESTINATION) {
            forgetTemporaries();
        } else if (refusal.reason() != BrokerException.Reason.UNAVAILABLE) {
            unreported.set(refusal);
        }
    }

    /** Throws, once, if the broker has dropped a message since the last call. */
    void reportRefusal() throws BrokerException {
        BrokerException earlier = unreported.get() == null ? null : unreported.getAndSet(null);
        if (earlier != null) {
            throw new BrokerException(
                    earlier.reason(),
                    "The broker dropped an earlier non-persistent message, so this one was not sent. "
                            + earlier.getMessage());
        }
    }
}
