package io.ferrymq.server.bridge;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionTerms;

/** The other side of one bridge, for as long as the broker runs. Thread-safe. */
public interface FarEnd extends AutoCloseable {
    /** Says where it is, for operators, with no secret. */
    String location();

    /**
     * Makes a push route's queue or durable subscription as the broker starts, so that messages are kept for the far end
     * before it has ever been reached.
     */
    default void reserve(Route route, Link local) throws BrokerException {
        SubscriptionTerms terms =
                new SubscriptionTerms(route.subscription(local.storeId()), true, false, SubscriptionTerms.NO_ORIGIN);
        FeedRequest request = new FeedRequest(
                route.source(), route.selector(), terms, RetryPolicy.AT_ONCE, Ordering.SEQUENTIAL, false);
        local.openFeed(request, () -> {}).close();
    }

    /**
     * Returns at once, with nothing connected or started yet. A route has one run at a time.
     *
     * @param local a new link to this broker with every right, which is closed for the run when it has ended
     */
    Run newRun(Route route, Link local, RunReport report);

    /** Called when all of its runs have ended. */
    @Override
    default void close() {}
}
