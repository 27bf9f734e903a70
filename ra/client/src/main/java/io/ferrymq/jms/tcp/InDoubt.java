package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.Request;
import io.ferrymq.protocol.wire.Welcome;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The requests that must take effect once at most, from when they are sent until their outcome is known. If the line is
 * lost meanwhile, the next welcome says which of them the broker applied. The monitor guards the list.
 */
final class InDoubt {
    private static final String WORK_LOST = "The connection to the broker was lost, and the work with it.";

    private static final class Operation implements Confirmation {
        final Request request;
        final boolean repeatable;
        final long sentAt = System.currentTimeMillis();
        final CompletableFuture<Event> answer = new CompletableFuture<>();

        /** Reads the line that it was last sent on, until that has answered or is lost. */
        volatile Runnable readAnswer = () -> {};

        Operation(Request request, boolean repeatable) {
            this.request = request;
            this.repeatable = repeatable;
        }

        @Override
        public void await() throws BrokerException {
            readAnswer.run();
            Line.resultOf(answer.join());
        }
    }

    private final Reconnector reconnector;
    private final AtomicLong lastNumber;
    private final NavigableMap<Long, Operation> operations = new TreeMap<>();
    private long toldToForget;

    InDoubt(Reconnector reconnector, AtomicLong lastNumber) {
        this.reconnector = reconnector;
        this.lastNumber = lastNumber;
    }

    /**
     * Sends a command that must take effect once at most.
     *
     * @param drawnOn the lines of the deliveries and staged messages that it names; it is void if one of them is lost
     */
    Confirmation submit(Command command, Set<Line> drawnOn) throws BrokerException {
        while (true) {
            if (drawnOn.stream().anyMatch(Line::isLost)) {
                throw new BrokerException(BrokerException.Reason.ROLLED_BACK, WORK_LOST);
            }
            Line line = reconnector.line();
            Operation operation = addUnlessLost(line, command, drawnOn.isEmpty());
            if (operation != null) {
                send(line, operation);
                line.outlet.flush();
                return operation;
            }
        }
    }

    /** Confirms the requests that took effect on an earlier line, though their answers were lost. */
    void settleApplied(Welcome welcome) {
        Set<Long> applied = Set.copyOf(welcome.applied());
        for (Operation operation : snapshot()) {
            if (applied.contains(operation.request.number())) {
                settle(operation, new Event.Reply(operation.request.number(), ByteBuffer.allocate(0)));
            }
        }
    }

    /** Deals with the rest, which had no effect, in their order. */
    void repeatOrRollBack(Line line) {
        for (Operation operation : snapshot()) {
            if (System.currentTimeMillis() - operation.sentAt > TcpSettings.LONGEST_RECONNECT_MILLIS) {
                refuse(
                        operation,
                        BrokerException.Reason.OUTCOME_UNKNOWN,
                        "The broker may have forgotten the outcome by now.");
            } else if (operation.repeatable) {
                send(line, operation);
            } else {
                refuse(operation, BrokerException.Reason.ROLLED_BACK, WORK_LOST);
            }
        }
        line.outlet.flush();
    }

    /** The link has ended, so nobody will ever find out. */
    void giveUp(String why) {
        for (Operation operation : snapshot()) {
            refuse(
                    operation,
                    BrokerException.Reason.OUTCOME_UNKNOWN,
                    "The operation may or may not have taken effect. " + why);
        }
    }

    /** A line is lost before its successor resolves the list, so nothing can be added behind the resolver's back. */
    private synchronized @Nullable Operation addUnlessLost(Line line, Command command, boolean repeatable) {
        if (line.isLost()) {
            return null;
        }
        Operation operation = new Operation(new Request(lastNumber.incrementAndGet(), command), repeatable);
        operations.put(operation.request.number(), operation);
        long knownThrough = operations.firstKey() - 1;
        if (knownThrough > toldToForget) {
            toldToForget = knownThrough;
            line.outlet.post(new Request(Request.NO_REPLY, new Command.Forget(knownThrough)));
        }
        return operation;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // If the line is lost instead, the operation waits for the next.
    private void send(Line line, Operation operation) {
        try {
            CompletableFuture<Event> onThisLine = line.request(operation.request);
            onThisLine.thenAccept(answer -> settle(operation, answer));
            operation.readAnswer = () -> line.inlet.readUntil(onThisLine);
        } catch (BrokerException e) {
            settle(operation, Event.Refusal.of(operation.request.number(), e));
        }
    }

    private void refuse(Operation operation, BrokerException.Reason reason, String message) {
        settle(operation, new Event.Refusal(operation.request.number(), reason, message));
    }

    private void settle(Operation operation, Event answer) {
        synchronized (this) {
            operations.remove(operation.request.number());
        }
        operation.answer.complete(answer);
    }

    private synchronized List<Operation> snapshot() {
        return List.copyOf(operations.values());
    }
}
