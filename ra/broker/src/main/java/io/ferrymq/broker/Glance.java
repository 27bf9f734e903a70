package io.ferrymq.broker;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.Place;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.selector.Candidate;
import io.ferrymq.broker.selector.Selector;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.message.EncodedMessage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page's worth of a backlog, noted in a turn and read after it. Owned by the browsing thread. */
final class Glance {
    private static final int MOST_MESSAGES = 256;

    private record Waiting(QueuedMessage message, int deliveryCount) {}

    private final Parts parts;
    private final List<Waiting> waiting = new ArrayList<>();

    /** A queue that has not been made is as good as empty. */
    Glance(Parts parts, @Nullable Backlog backlog, Page.Bookmark after) {
        this.parts = parts;
        if (backlog == null) {
            return;
        }
        QueuedMessage message = backlog.peekAfter(Place.of(after));
        for (; message != null && waiting.size() < MOST_MESSAGES; message = backlog.peekAfter(Place.of(message))) {
            waiting.add(new Waiting(message, parts.inventory.deliveryCount(message)));
        }
    }

    Page read(Selector selector) throws BrokerException {
        List<Page.Sighting> sightings = new ArrayList<>();
        long now = parts.turns.now();
        long bytesRead = 0;
        int seen = 0;
        for (Waiting next : waiting) {
            EncodedMessage message = next.message().hasExpiredBy(now)
                    ? null
                    : parts.read(next.message().body());
            if (message != null && selector.matches(new Candidate(message, next.deliveryCount()))) {
                sightings.add(new Page.Sighting(message, next.deliveryCount()));
            }
            bytesRead += message == null ? 0 : message.size();
            if (++seen == MOST_MESSAGES || bytesRead > Turns.SLICE_BYTES) {
                return new Page(sightings, Place.of(next.message()).bookmark());
            }
        }
        return new Page(sightings, null);
    }
}
