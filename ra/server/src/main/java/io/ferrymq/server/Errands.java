package io.ferrymq.server;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.ProtocolException;
import io.ferrymq.protocol.wire.RemoteMethod;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;

/**
 * Runs one connection's administration calls in order, away from the event loop, since they wait for the disk. Owned
 * by the event loop.
 */
final class Errands {
    /** Ferry's own client makes one call at a time. */
    private static final int MOST_WAITING = 8;

    private final Administration administration;
    private final Peer peer;
    private final Executor threads;
    private final Deque<Runnable> unanswered = new ArrayDeque<>();

    Errands(Administration administration, Peer peer, Executor threads) {
        this.administration = administration;
        this.peer = peer;
        this.threads = threads;
    }

    void add(long number, Command.Administer call) throws BrokerException, ProtocolException {
        RemoteMethod.Invocation invocation = RemoteMethod.named(call.method()).readArguments(call.arguments());
        if (unanswered.size() == MOST_WAITING) {
            throw new BrokerException(
                    BrokerException.Reason.LIMIT,
                    "A connection may have " + MOST_WAITING + " administration calls under way.");
        }
        unanswered.add(() -> run(number, invocation));
        if (unanswered.size() == 1) {
            threads.execute(unanswered.element());
        }
    }

    private void run(long number, RemoteMethod.Invocation invocation) {
        try {
            answerLater(new Event.Reply(number, invocation.runOn(administration)));
        } catch (BrokerException e) {
            answerLater(Event.Refusal.of(number, e));
        } catch (RuntimeException | Error e) {
            peer.later(() -> peer.closeBecauseOf(e));
        }
    }

    private void answerLater(Event answer) {
        peer.later(() -> {
            peer.send(answer);
            unanswered.remove();
            if (!unanswered.isEmpty()) {
                threads.execute(unanswered.element());
            }
        });
    }
}
