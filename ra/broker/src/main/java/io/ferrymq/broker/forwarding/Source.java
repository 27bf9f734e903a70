package io.ferrymq.broker.forwarding;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.selector.Selector;
import io.ferrymq.broker.transaction.BranchSummary;
import io.ferrymq.protocol.forwarding.Batch;
import io.ferrymq.protocol.forwarding.BatchId;
import io.ferrymq.protocol.forwarding.Position;
import io.ferrymq.protocol.forwarding.RouteId;
import io.ferrymq.protocol.forwarding.RouteSource;
import io.ferrymq.protocol.forwarding.RunTerms;
import io.ferrymq.protocol.forwarding.Supply;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.SubscriptionTerms;
import org.jspecify.annotations.Nullable;

/** Gives out a route's batches, one run after another. Guarded by {@link Turns}; messages are read between turns. */
public final class Source extends End implements RouteSource {
    final Selector selector;

    private final Supply supply;
    private @Nullable Outflow outflow;

    Source(Routes routes, RouteId route, Supply supply, Selector selector, Permissions permissions, Runnable onReady) {
        super(routes, route, supply.source(), permissions, onReady);
        this.supply = supply;
        this.selector = selector;
    }

    /** Makes the queue or the subscription if need be. */
    static Backlog backlogOf(Works broker, Supply supply, Selector selector, Permissions permissions)
            throws BrokerException {
        if (!supply.source().isTopic()) {
            return broker.destinations().queue(supply.source());
        }
        SubscriptionTerms terms =
                new SubscriptionTerms(supply.subscription(), true, false, SubscriptionTerms.NO_ORIGIN);
        return broker.subscriptions().subscribeForBridge(supply.source(), selector, terms, permissions);
    }

    @Override
    public Confirmation resolve(Position arrived) throws BrokerException {
        return broker.turns().run(() -> {
            checkCurrent();
            halt();
            for (BranchSummary held : broker.inDoubt().of(route)) {
                Position position = requireNonNull(BatchId.in(held.id())).position();
                broker.inDoubt().end(held.id(), arrived.covers(position));
            }
            // The next run replaces the target's position, so no crash may bring back a batch that has ended.
            broker.ledger().requireSync();
        });
    }

    @Override
    public void start(RunTerms terms) throws BrokerException {
        broker.turns()
                .run(() -> {
                    checkCurrent();
                    if (outflow != null || !broker.inDoubt().of(route).isEmpty()) {
                        throw new BrokerException(
                                BrokerException.Reason.IN_USE, "The route's last run has not been resolved.");
                    }
                    outflow = new Outflow(this, backlogOf(broker, supply, selector, permissions), terms);
                })
                .await();
    }

    @Override
    public @Nullable Batch poll() throws BrokerException {
        Outflow.Load load = broker.turns().query(() -> running().take());
        if (load.isEmpty()) {
            return null;
        }
        load.read();
        Confirmation held = broker.turns().run(() -> running().hold(load));
        Batch batch = load.toBatch(held);
        if (batch == null) {
            // All were left out, and the caller may have other work before the next lot.
            onReady.run();
        }
        return batch;
    }

    @Override
    public void settle(Position arrived) throws BrokerException {
        broker.turns().run(() -> running().settle(arrived));
    }

    @Override
    void halt() {
        if (outflow != null) {
            outflow.halt();
            outflow = null;
        }
    }

    private Outflow running() throws BrokerException {
        checkCurrent();
        if (outflow == null) {
            throw new BrokerException(BrokerException.Reason.IN_USE, "The route has no run.");
        }
        return outflow;
    }
}
