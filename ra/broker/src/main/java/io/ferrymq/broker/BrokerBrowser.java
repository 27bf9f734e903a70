package io.ferrymq.broker;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.Place;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.selector.Candidate;
import io.ferrymq.broker.selector.Selector;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Browser;
import io.ferrymq.protocol.message.EncodedMessage;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Walks a backlog one message a turn, and reads and selects between turns. Owned by the browsing thread. */
final class BrokerBrowser implements Browser {
    private final Parts parts;
    private final Backlog backlog;
    private final Selector selector;
    private Place place = Place.FRONT;

    BrokerBrowser(Parts parts, Backlog backlog, Selector selector) {
        this.parts = parts;
        this.backlog = backlog;
        this.selector = selector;
    }

    @Override
    public @Nullable Sighting next() throws BrokerException {
        for (Optional<Waiting> next = advance(); next.isPresent(); next = advance()) {
            Waiting waiting = next.get();
            EncodedMessage message = waiting.message().hasExpiredBy(parts.turns.now())
                    ? null
                    : parts.read(waiting.message().body());
            if (message != null && selector.matches(new Candidate(message, waiting.deliveryCount()))) {
                return new Sighting(message, waiting.deliveryCount());
            }
        }
        return null;
    }

    private record Waiting(QueuedMessage message, int deliveryCount) {}

    private Optional<Waiting> advance() throws BrokerException {
        return parts.turns.query(() -> Optional.ofNullable(backlog.peekAfter(place))
                .map(message -> {
                    place = Place.of(message);
                    return new Waiting(message, parts.inventory.deliveryCount(message));
                }));
    }
}
