package io.ferrymq.jms.tcp;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.protocol.forwarding.Answer;
import io.ferrymq.protocol.forwarding.Position;
import io.ferrymq.protocol.forwarding.RouteTarget;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.SizeLimit;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.Standing;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The target of a route that pushes. Thread-safe. */
final class RemoteTarget extends RemoteEnd implements RouteTarget {
    private final Standing standing;

    RemoteTarget(BrokerUrl url, Line line, Command.ClaimTarget claim, Runnable onReady) throws BrokerException {
        super(url, line, onReady);
        standing = Line.decode(call(claim), Standing::read);
    }

    @Override
    public UUID site() {
        return standing.site();
    }

    @Override
    public Position position() {
        return standing.position();
    }

    @Override
    public SizeLimit sizeLimit() {
        return line.welcome.limit();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback throws nothing.
    public Answer append(Position position, List<EncodedMessage> messages) throws BrokerException {
        CompletableFuture<Event> reply = line.send(new Command.Append(position, messages));
        reply.whenComplete((event, failure) -> onReady.run());
        return new Answer() {
            @Override
            public boolean isAtHand() {
                return reply.isDone();
            }

            @Override
            public void await() throws BrokerException {
                try {
                    Line.resultOf(reply.join());
                } catch (CompletionException e) {
                    throw lost(requireNonNullElse(e.getCause(), e));
                }
            }
        };
    }
}
