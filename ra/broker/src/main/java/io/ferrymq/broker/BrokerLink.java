package io.ferrymq.broker;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.Reader;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.routing.Names;
import io.ferrymq.broker.selector.Selector;
import io.ferrymq.broker.selector.SelectorSyntaxException;
import io.ferrymq.broker.transaction.Loans;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Browser;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.Staged;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.support.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The broker's end of a link, and all that ends with it. Guarded by {@link Turns}. */
final class BrokerLink implements Link {
    private final Parts parts;
    private final Runnable onClose;
    private final Loans loans = new Loans();
    private final Set<BrokerFeed> feeds = new LinkedHashSet<>();
    private final Set<Address> temporaries = new HashSet<>();
    private final CompletableFuture<BrokerException> failure = new CompletableFuture<>();
    private final AtomicBoolean closed = new AtomicBoolean();
    private @Nullable String clientId;
    private boolean connected = true;

    BrokerLink(Parts parts, Runnable onClose) {
        this.parts = parts;
        this.onClose = onClose;
    }

    @Override
    public UUID storeId() {
        return parts.store.id();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The listener has nobody to report to.
    public void onFailure(Consumer<BrokerException> listener) {
        failure.thenAccept(listener);
    }

    @Override
    public void claimClientId(String id) throws BrokerException {
        run(() -> {
            if (!parts.clientIds.add(id)) {
                throw new BrokerException(
                        BrokerException.Reason.CLIENT_ID_IN_USE,
                        "Another connection has the client ID " + Text.quote(id) + ".");
            }
            clientId = id;
        });
    }

    @Override
    public void releaseClientId() throws BrokerException {
        run(this::dropClientId);
    }

    @Override
    public void checkDestination(Address destination) throws BrokerException {
        Names.checkForSending(destination);
        run(() -> parts.destinations.checkExists(destination));
    }

    @Override
    public void checkSize(EncodedMessage message) throws BrokerException {
        if (message.size() > parts.maxMessageBytes) {
            throw new BrokerException(
                    BrokerException.Reason.LIMIT,
                    "The message has " + message.size() + " bytes, and the broker's maxMessageSize is "
                            + parts.maxMessageBytes + ".");
        }
    }

    @Override
    public Address createTemporary(Address.Kind kind) throws BrokerException {
        Address address = new Address(kind, UUID.randomUUID().toString());
        run(() -> {
            parts.destinations.createTemporary(address);
            temporaries.add(address);
        });
        return address;
    }

    @Override
    public void deleteTemporary(Address destination) throws BrokerException {
        run(() -> {
            checkOwnership(destination);
            if (parts.destinations.hasConsumers(destination)) {
                throw new BrokerException(
                        BrokerException.Reason.IN_USE, "The " + destination + " still has a consumer. Close it first.");
            }
            temporaries.remove(destination);
            parts.destinations.deleteTemporary(destination);
        });
    }

    @Override
    public Feed openFeed(FeedRequest request, Runnable onReady) throws BrokerException {
        Selector selector = parse(request.selector());
        Address source = request.source();
        BrokerFeed feed = query(() -> {
            checkOwnership(source);
            Backlog backlog = source.isTopic()
                    ? parts.subscriptions.subscribe(source, selector, request.subscription())
                    : parts.destinations.queue(source);
            // A subscription has applied the selector already, when the message was sent.
            Reader reader = new Reader(
                    source.isTopic() ? Selector.ALL : selector,
                    request.retries().ordered(),
                    onReady);
            return new BrokerFeed(parts, backlog, reader, request.retries(), loans, feeds);
        });
        if (request.subscription().durable()) {
            run(parts.ledger::requireSync).await();
        }
        return feed;
    }

    @Override
    public void unsubscribe(SubscriptionName subscription) throws BrokerException {
        run(() -> parts.subscriptions.unsubscribe(subscription)).await();
    }

    @Override
    public Browser browse(Address queue, String selectorText) throws BrokerException {
        Selector selector = parse(selectorText);
        return query(() -> {
            checkOwnership(queue);
            return new BrokerBrowser(parts, parts.destinations.queue(queue), selector);
        });
    }

    @Override
    public Staged stage(EncodedMessage message) throws BrokerException {
        Staged staged = query(() -> parts.transactions.stage(loans, message));
        parts.turns.keepPace();
        return staged;
    }

    @Override
    public Confirmation commit(UnitOfWork unit) throws BrokerException {
        return run(() -> parts.transactions.commit(unit));
    }

    @Override
    public Confirmation rollback(UnitOfWork unit) throws BrokerException {
        return parts.turns.run(() -> parts.transactions.rollback(unit));
    }

    @Override
    public void putBack(Receipt receipt) throws BrokerException {
        parts.turns.run(() -> parts.transactions.putBack(receipt));
    }

    @Override
    public Confirmation prepare(BranchId branch, UnitOfWork unit) throws BrokerException {
        return run(() -> parts.branches.prepare(branch, unit));
    }

    @Override
    public Confirmation commitPrepared(BranchId branch) throws BrokerException {
        return finish(branch, true);
    }

    @Override
    public Confirmation rollbackPrepared(BranchId branch) throws BrokerException {
        return finish(branch, false);
    }

    @Override
    public List<BranchId> preparedBranches() throws BrokerException {
        List<BranchId> branches = new ArrayList<>();
        run(() -> branches.addAll(parts.branches.list())).await();
        return branches;
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            parts.turns.runIfRunning(this::disconnect);
            onClose.run();
        }
    }

    /** Ends all that the link has, within the current turn. */
    void disconnect() throws IOException {
        connected = false;
        parts.links.remove(this);
        List.copyOf(feeds).forEach(BrokerFeed::detach);
        parts.transactions.rollback(loans.outstanding());
        temporaries.forEach(parts.destinations::deleteTemporary);
        temporaries.clear();
        dropClientId();
    }

    void fail(BrokerException cause) {
        if (!closed.get()) {
            failure.complete(cause);
        }
    }

    private Confirmation finish(BranchId branch, boolean commit) throws BrokerException {
        AtomicBoolean found = new AtomicBoolean();
        Confirmation confirmation = run(() -> found.set(parts.branches.finish(branch, commit)));
        return () -> {
            confirmation.await();
            if (!found.get()) {
                throw new BrokerException(
                        BrokerException.Reason.UNKNOWN_BRANCH, "No branch " + branch + " is prepared.");
            }
        };
    }

    private void dropClientId() {
        parts.clientIds.remove(clientId);
        clientId = null;
    }

    private void checkOwnership(Address destination) throws BrokerException {
        if (destination.isTemporary() && !temporaries.contains(destination)) {
            parts.destinations.checkExists(destination);
            throw new BrokerException(
                    BrokerException.Reason.INVALID_DESTINATION,
                    "The " + destination + " belongs to another connection; others may only send to it.");
        }
    }

    private Confirmation run(Turns.Command command) throws BrokerException {
        return parts.turns.run(() -> {
            checkConnected();
            command.run();
        });
    }

    private <T> T query(Turns.Query<T> query) throws BrokerException {
        return parts.turns.query(() -> {
            checkConnected();
            return query.run();
        });
    }

    private void checkConnected() throws BrokerException {
        if (!connected) {
            throw new BrokerException(BrokerException.Reason.UNAVAILABLE, "The connection is closed.");
        }
    }

    private static Selector parse(String selector) throws BrokerException {
        try {
            return Selector.parse(selector);
        } catch (SelectorSyntaxException e) {
            throw new BrokerException(BrokerException.Reason.INVALID_SELECTOR, requireNonNull(e.getMessage()));
        }
    }
}
