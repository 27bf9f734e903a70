package io.ferrymq.server.stomp;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Staged;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.server.port.Commons;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A connection's open transactions. Each reaches the broker whole, as one unit of work, when it commits. */
final class Transactions {
    /** Past this, among all of them, messages are staged in the broker, whose memory has a budget. */
    private static final int MOST_KEPT_BYTES = 512 * 1024;

    private static final class Transaction {
        final List<Staged> staged = new ArrayList<>();
        final List<EncodedMessage> kept = new ArrayList<>();
        final List<Held> acknowledged = new ArrayList<>();
        final List<Held> rejected = new ArrayList<>();
        long keptBytes;
    }

    private final Link link;
    private final Map<String, Transaction> open = new HashMap<>();
    private long keptBytes;

    Transactions(Link link) {
        this.link = link;
    }

    void begin(Frame frame) throws FrameException, BrokerException {
        String name = frame.requireName(Headers.TRANSACTION);
        Commons.checkRoom(open.size(), "transactions");
        if (open.putIfAbsent(name, new Transaction()) != null) {
            throw new FrameException("The transaction " + Text.quote(name) + " has begun already.");
        }
    }

    void send(Frame frame, Sends.Send send) throws FrameException, BrokerException {
        Transaction transaction = namedBy(frame);
        link.sizeLimit().check(send.message());
        if (!send.destination().isTemporary()) {
            link.checkDestination(send.destination());
        }
        transaction.kept.add(send.message());
        transaction.keptBytes += send.message().size();
        keptBytes += send.message().size();
        if (keptBytes > MOST_KEPT_BYTES) {
            stage(transaction);
        }
    }

    void settle(Frame frame, List<Held> messages) throws FrameException {
        Transaction transaction = namedBy(frame);
        (frame.command() == Command.ACK ? transaction.acknowledged : transaction.rejected).addAll(messages);
    }

    /** After a refusal the connection ends, and that rolls the transaction back. */
    Confirmation commit(Frame frame) throws FrameException, BrokerException {
        Transaction transaction = end(frame);
        Confirmation committed = link.commit(
                new UnitOfWork(transaction.staged, transaction.kept, Held.receiptsOf(transaction.acknowledged)));
        if (transaction.rejected.isEmpty()) {
            return committed;
        }
        Confirmation rejected = Held.reject(transaction.rejected, link);
        return () -> {
            committed.await();
            rejected.await();
        };
    }

    /** The client still has the messages that it acknowledged in the transaction, and must settle them again. */
    void abort(Frame frame) throws FrameException, BrokerException {
        Transaction transaction = end(frame);
        link.rollback(new UnitOfWork(transaction.staged, List.of(), List.of()));
        transaction.acknowledged.addAll(transaction.rejected);
        for (Held held : transaction.acknowledged) {
            held.subscription().restore(held);
        }
    }

    private void stage(Transaction transaction) throws BrokerException {
        for (EncodedMessage message : transaction.kept) {
            transaction.staged.add(link.stage(message));
        }
        transaction.kept.clear();
        keptBytes -= transaction.keptBytes;
        transaction.keptBytes = 0;
    }

    private Transaction end(Frame frame) throws FrameException {
        Transaction transaction = namedBy(frame);
        open.remove(frame.require(Headers.TRANSACTION));
        keptBytes -= transaction.keptBytes;
        return transaction;
    }

    private Transaction namedBy(Frame frame) throws FrameException {
        String name = frame.require(Headers.TRANSACTION);
        Transaction transaction = open.get(name);
        if (transaction == null) {
            throw new FrameException("The connection has no open transaction " + Text.quote(name) + ".");
        }
        return transaction;
    }
}
