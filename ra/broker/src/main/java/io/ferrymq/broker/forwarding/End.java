package io.ferrymq.broker.forwarding;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.forwarding.RouteEnd;
import io.ferrymq.protocol.forwarding.RouteId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One link's claim on a route. Guarded by {@link Turns}. */
public abstract class End implements RouteEnd {
    final Routes routes;
    final Works broker;
    final RouteId route;
    final Address destination;
    final Permissions permissions;
    final Runnable onReady;

    private final UUID site;
    private @Nullable String whyEnded;

    End(Routes routes, RouteId route, Address destination, Permissions permissions, Runnable onReady) {
        this.routes = routes;
        this.route = route;
        this.destination = destination;
        this.permissions = permissions;
        this.onReady = onReady;
        broker = routes.broker;
        site = routes.site();
    }

    @Override
    public UUID site() {
        return site;
    }

    @Override
    public void check() throws BrokerException {
        broker.turns().run(this::checkCurrent).await();
    }

    /** Within a turn. All later calls are refused for this reason. */
    public void end(String why) {
        if (whyEnded == null) {
            whyEnded = why;
            routes.forget(this);
            halt();
            broker.turns().afterwards(onReady);
        }
    }

    /** Stops what is under way. */
    void halt() {}

    void checkCurrent() throws BrokerException {
        if (whyEnded != null) {
            throw new BrokerException(BrokerException.Reason.IN_USE, whyEnded);
        }
    }
}
