package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;

/** A delivery on one line. It is void once that line is lost, since the broker has then taken the message back. */
final class RemoteReceipt implements Receipt {
    private static final int MOST_FAILURE_CHARACTERS = 1000;

    final Line line;
    final RemoteFeed feed;
    final long id;
    private final boolean logged;
    private final boolean grouped;
    private final boolean lastAttempt;
    volatile String failure = "";
    volatile int excuseMillis = NOT_EXCUSED;

    RemoteReceipt(Line line, RemoteFeed feed, Event.Deliver delivery) {
        this.line = line;
        this.feed = feed;
        id = delivery.id();
        logged = delivery.logged();
        lastAttempt = delivery.lastAttempt();
        grouped = delivery.message().group() != EncodedMessage.NO_GROUP;
    }

    @Override
    public boolean isLastAttempt() {
        return lastAttempt;
    }

    @Override
    public void noteFailure(String failure) {
        this.failure = Text.oneLine(failure, MOST_FAILURE_CHARACTERS);
    }

    @Override
    public void excuse(int delayMillis) {
        excuseMillis = delayMillis;
    }

    Confirmation acknowledge(boolean lazily) throws BrokerException {
        Command command = new Command.Acknowledge(id);
        if (lazily || !logged) {
            line.note(command);
            if (grouped) {
                // The group's next message may be waiting for this.
                line.outlet.flushOrGather();
            }
            return Confirmation.DONE;
        }
        return line.requestUnlessLost(command);
    }

    void putBack() {
        feed.recallNow();
        line.note(new Command.PutBack(id));
        feed.resume();
        line.outlet.flush();
    }
}
