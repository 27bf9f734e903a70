package io.ferrymq.server.stomp;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.UnitOfWork;
import io.netty.buffer.ByteBuf;
import java.util.List;

/** Carries out a logged-in client's frames, in order, on its link to the broker. */
final class Session {
    private final Client client;
    private final Link link;
    private final Receipts receipts;
    private final Sends sends;
    private final Subscriptions subscriptions;
    private final Transactions transactions;

    Session(Client client) {
        this.client = client;
        link = client.link();
        receipts = client.receipts();
        Destinations destinations = new Destinations(link);
        sends = new Sends(destinations, client.origin());
        subscriptions = new Subscriptions(client, destinations);
        transactions = new Transactions(link);
    }

    void handle(Frame frame, ByteBuf body) throws FrameException, BrokerException {
        Confirmation work = Confirmation.DONE;
        switch (frame.command()) {
            case SEND -> work = send(frame, sends.messageOf(frame, body));
            case ACK, NACK -> work = settle(frame);
            case BEGIN -> transactions.begin(frame);
            case COMMIT -> work = transactions.commit(frame);
            case ABORT -> transactions.abort(frame);
            case UNSUBSCRIBE -> subscriptions.close(frame);
            case SUBSCRIBE -> {
                Source source = subscriptions.open(frame);
                answer(frame);
                // Some clients take the next frame for the receipt.
                receipts.afterAll(source::start);
                return;
            }
            default -> throw new FrameException("The client is connected already.");
        }
        receipts.confirm(work, frame.find(Headers.RECEIPT));
    }

    /** Sends the receipt of a frame that has taken effect, if it asks for one. */
    void answer(Frame frame) {
        receipts.confirm(Confirmation.DONE, frame.find(Headers.RECEIPT));
    }

    void offerRoom() {
        subscriptions.offerRoom();
    }

    /** Delivers no more, and closes once all that has been sent is written, and all that was done is on disk. */
    void windUp(Runnable afterwards) {
        subscriptions.stop();
        client.outlet()
                .whenWritten(() -> receipts.afterAll(() -> {
                    link.close();
                    afterwards.run();
                }));
    }

    /** Aborts the transactions, and gives back what is unacknowledged. */
    void close() {
        subscriptions.stop();
        link.close();
    }

    private Confirmation send(Frame frame, Sends.Send send) throws FrameException, BrokerException {
        if (frame.find(Headers.TRANSACTION) != null) {
            transactions.send(frame, send);
            return Confirmation.DONE;
        }
        // A commit drops a reply whose requester has gone. Refusing it would end the connection of whoever replies.
        return send.destination().isTemporary()
                ? link.commit(UnitOfWork.sending(send.message()))
                : link.send(send.message());
    }

    private Confirmation settle(Frame frame) throws FrameException, BrokerException {
        List<Held> named = subscriptions.takeNamedBy(frame);
        if (frame.find(Headers.TRANSACTION) != null) {
            transactions.settle(frame, named);
        } else if (frame.command() == Command.NACK) {
            return Held.reject(named, link);
        } else {
            receipts.confirmLazily(link.commit(UnitOfWork.receiving(Held.receiptsOf(named))));
        }
        return Confirmation.DONE;
    }
}
