package io.ferrymq.broker;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.transaction.Transaction;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.SizeLimit;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.EncodedMessage;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;

/** Sends for users who have no connection, with all the checks of a link. Thread-safe. */
public final class Sender {
    /**
     * A message that the broker has accepted. Somebody must wait for the confirmation.
     *
     * @param id that of the original, if this one is a duplicate
     */
    public record Sent(UUID id, boolean duplicate, Confirmation confirmation) {}

    private final Parts parts;

    Sender(Parts parts) {
        this.parts = parts;
    }

    public SizeLimit sizeLimit() {
        return parts.sizeLimit;
    }

    public Sent send(Permissions permissions, EncodedMessage message) throws BrokerException {
        Admission admission = new Admission(parts.sizeLimit, parts.destinations, permissions);
        AtomicReference<UUID> original = new AtomicReference<>();
        Confirmation confirmation = parts.turns.run(() -> {
            Transaction transaction =
                    parts.transactions.takeOver(UnitOfWork.sending(message), admission::checkPlainSend);
            if (transaction.sends().isEmpty()) {
                original.set(parts.duplicates.originalOf(message));
            }
            parts.transactions.commit(transaction);
        });
        UUID id = original.get();
        return new Sent(id == null ? message.envelope().id() : id, id != null, confirmation);
    }
}
