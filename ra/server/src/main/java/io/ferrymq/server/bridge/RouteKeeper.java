package io.ferrymq.server.bridge;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.admin.BridgeRoute;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.RouteInfo;
import io.ferrymq.protocol.forwarding.ForwardingLink;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.settings.SettingException;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps one route going on the thread that runs it: one run after another, until it is stopped. */
final class RouteKeeper implements Runnable, BridgeRoute {
    private static final RetryPolicy BACK_OFF = new RetryPolicy(RetryPolicy.UNLIMITED, 100, 10_000);

    private final Route route;
    private final FarEnd farEnd;
    private final LocalBroker local;
    private final RouteState state;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile @Nullable Run current;

    RouteKeeper(Route route, FarEnd farEnd, LocalBroker local, Secrets secrets) {
        this.route = route;
        this.farEnd = farEnd;
        this.local = local;
        state = new RouteState(route, farEnd.location(), secrets, System::currentTimeMillis);
    }

    /** Sees that a push's messages are kept from now on. Throws a {@link SettingException} rather than lose any. */
    void prepare() {
        if (!route.isPush()) {
            return;
        }
        try {
            reserve();
        } catch (BrokerException e) {
            if (e.reason() == BrokerException.Reason.IN_USE) {
                throw new RouteLine(route.bridge(), route.direction())
                        .mistake(Route.written(route.source()), ". " + e.getMessage());
            }
            // Such as a queue that an operator has yet to create, for which the broker must run.
            state.failed(e);
        }
    }

    @Override
    public void run() {
        try {
            while (!isStopped()) {
                long longest = BACK_OFF.delayMillisAfter(attempt());
                // By chance, so that a hub's many spokes do not all come back at once.
                if (stopped.await(
                        longest - ThreadLocalRandom.current().nextLong(longest / 2 + 1), TimeUnit.MILLISECONDS)) {
                    return;
                }
            }
        } catch (InterruptedException e) {
            state.failed(new InterruptedException("Its thread was interrupted. Restart the broker."));
        }
    }

    /** Runs on any thread, and does not wait. */
    void stop() {
        stopped.countDown();
        Run run = current;
        if (run != null) {
            run.stop();
        }
    }

    @Override
    public Address localEnd() {
        return route.localEnd();
    }

    @Override
    public boolean isDown() {
        return state.isDown();
    }

    @Override
    public RouteInfo describe() throws BrokerException {
        return state.describe(backlog());
    }

    /** Returns how many attempts in a row have failed. */
    private int attempt() {
        try (Link link = local.connect()) {
            if (route.isPush()) {
                // An operator may have deleted the subscription, or created the queue.
                reserve();
            }
            Run run = farEnd.newRun(route, link, state);
            current = run;
            if (isStopped()) {
                run.stop();
            }
            run.forward();
            return 0;
        } catch (Exception | Error failure) {
            // Another provider's client can throw anything, and can leave the thread interrupted.
            Thread.interrupted();
            return isStopped() ? 0 : state.failed(failure);
        } finally {
            current = null;
        }
    }

    private boolean isStopped() {
        return stopped.getCount() == 0;
    }

    /** Makes a push's queue or subscription, whether or not the far end can be reached. No run may be under way. */
    private void reserve() throws BrokerException {
        UUID site = local.broker().site();
        try (ForwardingLink link = (ForwardingLink) local.connect()) {
            link.claimSource(route.idAt(site), route.supply(site), () -> {});
        }
    }

    /** Returns where a push's messages wait, unless that is not there. */
    private @Nullable BacklogInfo backlog() throws BrokerException {
        if (!route.isPush()) {
            return null;
        }
        SubscriptionName subscription = route.localSubscription();
        BacklogId id = route.source().isTopic()
                ? BacklogId.durableSubscription(subscription.name(), subscription.clientId())
                : BacklogId.queue(route.source().name());
        try {
            return local.broker().administer(Permissions.OPEN, route.id()).backlog(id);
        } catch (BrokerException e) {
            if (e.reason() == BrokerException.Reason.INVALID_DESTINATION) {
                return null;
            }
            throw e;
        }
    }
}
