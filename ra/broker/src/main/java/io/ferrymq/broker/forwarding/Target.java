package io.ferrymq.broker.forwarding;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.forwarding.Answer;
import io.ferrymq.protocol.forwarding.Position;
import io.ferrymq.protocol.forwarding.RouteId;
import io.ferrymq.protocol.forwarding.RouteTarget;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.SizeLimit;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import java.io.IOException;
import java.util.List;

/** Takes a route's batches in, each with its position in one turn. Guarded by {@link Turns}. */
public final class Target extends End implements RouteTarget {
    private final Position claimedAt;
    private final Entrance entrance;

    Target(Routes routes, RouteId route, Address destination, Permissions permissions, Runnable onReady) {
        super(routes, route, destination, permissions, onReady);
        claimedAt = routes.positions.of(route);
        entrance = new Entrance(destination, broker.sizeLimit());
    }

    @Override
    public Position position() {
        return claimedAt;
    }

    @Override
    public SizeLimit sizeLimit() {
        return broker.sizeLimit();
    }

    @Override
    public Answer append(Position position, List<EncodedMessage> messages) throws BrokerException {
        for (EncodedMessage message : messages) {
            entrance.check(message);
        }
        return broker.turns().run(() -> takeIn(position, messages))::await;
    }

    private void takeIn(Position position, List<EncodedMessage> messages) throws BrokerException, IOException {
        checkCurrent();
        if (!position.mayFollow(routes.positions.of(route))) {
            throw new BrokerException(
                    BrokerException.Reason.ROLLED_BACK, "The batch does not follow the last one that arrived.");
        }
        // Like a subscription, a pattern is always allowed, and makes no topic exist.
        broker.destinations().checkMayCreate(destination);
        if (destination.isTopic()) {
            Arrivals.Newcomers newcomers = routes.arrivals.screen(messages);
            broker.transfers().takeIn(newcomers.messages());
            routes.arrivals.remember(newcomers);
        } else {
            broker.transfers().takeIn(messages);
        }
        routes.positions.advance(new Entry.RoutePosition(route.id(), permissions.user(), destination, position));
    }
}
