package io.ferrymq.broker;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.Reader;
import io.ferrymq.broker.forwarding.End;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.selector.Selector;
import io.ferrymq.broker.transaction.Transaction;
import io.ferrymq.protocol.admin.AdministeredLink;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BeanReport;
import io.ferrymq.protocol.forwarding.ForwardingLink;
import io.ferrymq.protocol.forwarding.RouteId;
import io.ferrymq.protocol.forwarding.RouteSource;
import io.ferrymq.protocol.forwarding.RouteTarget;
import io.ferrymq.protocol.forwarding.Supply;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.SizeLimit;
import io.ferrymq.protocol.link.Staged;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.TemporaryKey;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** The broker's end of a link: each call is one turn on a {@link Tenancy}. */
final class BrokerLink implements AdministeredLink, ForwardingLink {
    private final Parts parts;
    private final Tenancy tenancy;
    private final Admission admission;
    private final Witness witness;

    BrokerLink(Parts parts, Tenancy tenancy, Witness witness) {
        this.parts = parts;
        this.tenancy = tenancy;
        this.witness = witness;
        admission = new Admission(parts.sizeLimit, parts.destinations, tenancy.permissions);
    }

    @Override
    public UUID storeId() {
        return parts.store.id();
    }

    @Override
    public SizeLimit sizeLimit() {
        return parts.sizeLimit;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The listener has nobody to report to.
    public void onFailure(Consumer<BrokerException> listener) {
        tenancy.failure.thenAccept(listener);
    }

    @Override
    public void claimClientId(String id) throws BrokerException {
        run(() -> tenancy.claimClientId(id));
    }

    @Override
    public void releaseClientId() throws BrokerException {
        run(tenancy::releaseClientId);
    }

    @Override
    public void checkDestination(Address destination) throws BrokerException {
        run(() -> {
            parts.destinations.checkExists(destination);
            admission.checkDestination(destination);
        });
    }

    @Override
    public void createTemporary(TemporaryKey key) throws BrokerException {
        Address address = key.address();
        run(() -> tenancy.createTemporary(address));
    }

    @Override
    public void deleteTemporary(Address destination) throws BrokerException {
        run(() -> tenancy.deleteTemporary(destination));
    }

    @Override
    public BrokerFeed openFeed(FeedRequest request, Runnable onReady) throws BrokerException {
        Selector selector = Selector.parseOrRefuse(request.selector());
        Address source = request.source();
        BrokerFeed feed = query(() -> {
            tenancy.checkMayConsume(source);
            parts.destinations.checkMayCreate(source);
            Backlog backlog = source.isTopic()
                    ? parts.subscriptions.subscribe(source, selector, request.subscription(), tenancy.permissions)
                    : parts.destinations.queue(source);
            // A subscription has applied the selector already, when the message was sent.
            Reader reader =
                    new Reader(source.isTopic() ? Selector.ALL : selector, request.ordering(), tenancy, onReady);
            return new BrokerFeed(parts, tenancy, backlog, reader, request);
        });
        if (request.subscription().durable()) {
            run(parts.ledger::requireSync).await();
        }
        return feed;
    }

    @Override
    public void unsubscribe(SubscriptionName subscription) throws BrokerException {
        run(() -> parts.subscriptions.unsubscribe(subscription, tenancy.permissions))
                .await();
    }

    @Override
    public Page browse(Address queue, String selectorText, Page.Bookmark after) throws BrokerException {
        Selector selector = Selector.parseOrRefuse(selectorText);
        return query(() -> {
                    tenancy.checkMayConsume(queue);
                    return new Glance(parts, parts.destinations.findQueue(queue), after);
                })
                .read(selector);
    }

    @Override
    public Confirmation send(EncodedMessage message) throws BrokerException {
        return run(() -> {
            Transaction transaction =
                    parts.transactions.takeOver(UnitOfWork.sending(message), admission::checkPlainSend);
            parts.transactions.commit(transaction);
        });
    }

    @Override
    public Confirmation acknowledge(Receipt receipt, boolean lazily) throws BrokerException {
        Confirmation confirmation = run(() -> parts.transactions.acknowledge(receipt));
        return lazily ? Confirmation.DONE : confirmation;
    }

    @Override
    public Staged stage(EncodedMessage message) throws BrokerException {
        Staged staged = query(() -> parts.transactions.stage(tenancy.loans, message, admission::check));
        parts.turns.keepPace();
        return staged;
    }

    @Override
    public Confirmation commit(UnitOfWork unit) throws BrokerException {
        return run(() -> parts.transactions.commit(parts.transactions.takeOver(unit, admission::check)));
    }

    @Override
    public Confirmation rollback(UnitOfWork unit) throws BrokerException {
        return parts.turns.run(() -> parts.transactions.rollback(unit));
    }

    @Override
    public void putBack(Receipt receipt) throws BrokerException {
        parts.turns.run(() -> parts.transactions.putBack(List.of(receipt)));
    }

    @Override
    public Confirmation prepare(BranchId branch, UnitOfWork unit) throws BrokerException {
        return run(() -> parts.branches.prepare(branch, tenancy.permissions.user(), unit, admission::check));
    }

    @Override
    public Confirmation finish(BranchId branch, boolean commit) throws BrokerException {
        AtomicReference<BrokerException> refusal = new AtomicReference<>();
        Confirmation confirmation = parts.turns.run(() -> {
            tenancy.checkCurrent();
            if (parts.branches.finish(branch, commit, tenancy.permissions)) {
                witness.record();
            } else {
                refusal.set(notPrepared(branch));
            }
        });
        return () -> {
            confirmation.await();
            if (refusal.get() != null) {
                throw refusal.get();
            }
        };
    }

    @Override
    public List<BranchId> preparedBranches() throws BrokerException {
        return parts.turns.queryDurably(() -> {
            tenancy.checkCurrent();
            return parts.branches.list(tenancy.permissions);
        });
    }

    @Override
    public RouteSource claimSource(RouteId route, Supply supply, Runnable onReady) throws BrokerException {
        Selector selector = Selector.parseOrRefuse(supply.selector());
        return claim(() -> parts.routes().claimSource(route, supply, selector, tenancy.permissions, onReady));
    }

    @Override
    public RouteTarget claimTarget(RouteId route, Address destination, Runnable onReady) throws BrokerException {
        return claim(() -> parts.routes().claimTarget(route, destination, tenancy.permissions, onReady));
    }

    @Override
    public Administration administration() {
        return tenancy.administration();
    }

    @Override
    public void reportBean(BeanReport report) {
        tenancy.reportBean(report);
    }

    @Override
    public void close() {
        tenancy.close();
    }

    private <T extends End> T claim(Turns.Query<T> claim) throws BrokerException {
        return parts.turns.queryDurably(() -> {
            tenancy.checkCurrent();
            T claimed = claim.run();
            tenancy.setRouteEnd(claimed);
            return claimed;
        });
    }

    private BrokerException notPrepared(BranchId branch) {
        try {
            Entry.Heuristic outcome = parts.branches.outcomeOf(branch, tenancy.permissions);
            if (outcome == null) {
                return new BrokerException(
                        BrokerException.Reason.UNKNOWN_BRANCH, "No branch " + branch + " is prepared.");
            }
            return new BrokerException(
                    outcome.committed()
                            ? BrokerException.Reason.HEURISTIC_COMMIT
                            : BrokerException.Reason.HEURISTIC_ROLLBACK,
                    "An operator has " + (outcome.committed() ? "committed" : "rolled back") + " the branch " + branch
                            + ".");
        } catch (BrokerException notAllowed) {
            return notAllowed;
        }
    }

    private Confirmation run(Turns.Command command) throws BrokerException {
        return parts.turns.run(() -> {
            tenancy.checkCurrent();
            witness.check();
            command.run();
            witness.record();
        });
    }

    private <T> T query(Turns.Query<T> query) throws BrokerException {
        return parts.turns.query(() -> {
            tenancy.checkCurrent();
            return query.run();
        });
    }
}
