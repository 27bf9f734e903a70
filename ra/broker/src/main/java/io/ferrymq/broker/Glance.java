package io.ferrymq.broker;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.Place;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.selector.Candidate;
import io.ferrymq.broker.selector.Selector;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.message.EncodedMessage;
import java.util.ArrayList;
import java.util.List;

/** One page's worth of a backlog, noted in a turn and read after it. Owned by the browsing thread. */
final class Glance {
    private static final int MOST_MESSAGES = 256;
    private static final int MOST_BYTES_READ = 1 << 20;

    private record Waiting(QueuedMessage message, int deliveryCount) {}

    private final Parts parts;
    private final List<Waiting> waiting = new ArrayList<>();

    Glance(Parts parts, Backlog backlog, Page.Bookmark after) {
        this.parts = parts;
        QueuedMessage message = backlog.peekAfter(new Place(after.priority(), after.key()));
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
            if (++seen == MOST_MESSAGES || bytesRead > MOST_BYTES_READ) {
                Place place = Place.of(next.message());
                return new Page(sightings, new Page.Bookmark(place.priority(), place.key()));
            }
        }
        return new Page(sightings, null);
    }
}
