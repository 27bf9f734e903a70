package io.ferrymq.jms;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.protocol.message.EncodedMessage;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps a session's non-persistent sends in order. A remote broker shows an asynchronous one to consumers only once it
 * has logged the outcome, and a plain one at once, so a plain one must wait for those before it. Thread-safe.
 */
final class SendOrder {
    private final Set<Confirmation> unconfirmed = ConcurrentHashMap.newKeySet();

    /** The caller must await the confirmation. */
    Confirmation send(Link link, EncodedMessage message, boolean asynchronous) throws BrokerException {
        if (asynchronous) {
            Confirmation confirmation = link.sendConfirmed(message);
            return message.envelope().persistent() ? confirmation : follow(confirmation);
        }
        if (!unconfirmed.isEmpty()) {
            // Their failures are for their own listeners to hear of.
            unconfirmed.forEach(earlier -> Quietly.run(earlier::await));
        }
        return link.send(message);
    }

    private Confirmation follow(Confirmation confirmation) {
        unconfirmed.add(confirmation);
        return () -> {
            try {
                confirmation.await();
            } finally {
                unconfirmed.remove(confirmation);
            }
        };
    }
}
