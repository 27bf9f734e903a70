package io.ferrymq.server.stomp;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.UnitOfWork;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/**
 * A message that the client has been sent and must acknowledge.
 *
 * @param number counts the connection's deliveries
 */
record Held(Subscription subscription, long number, UUID messageId, Receipt receipt) {
    static List<Receipt> receiptsOf(Collection<Held> messages) {
        List<Receipt> receipts = new ArrayList<>(messages.size());
        messages.forEach(message -> receipts.add(message.receipt));
        return receipts;
    }

    /** Counts a failed attempt for each. */
    static Confirmation reject(Collection<Held> messages, Link link) throws BrokerException {
        messages.forEach(message -> message.receipt.noteFailure("A STOMP client sent NACK."));
        return link.rollback(UnitOfWork.receiving(receiptsOf(messages)));
    }

    /** The client may have seen them, or not, so they come again as redelivered, with no attempt counted. */
    static Confirmation giveBack(Collection<Held> messages, Link link) throws BrokerException {
        messages.forEach(message -> message.receipt.excuse(0));
        return link.rollback(UnitOfWork.receiving(receiptsOf(messages)));
    }
}
