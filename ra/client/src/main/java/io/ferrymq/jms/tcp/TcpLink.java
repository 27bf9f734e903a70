package io.ferrymq.jms.tcp;

import static java.util.Objects.requireNonNull;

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
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.SizeLimit;
import io.ferrymq.protocol.link.Staged;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.TemporaryKey;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.Request;
import io.ferrymq.protocol.wire.Results;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A link to a remote broker. It carries on across lost connections, and never guesses what they did. Thread-safe. */
final class TcpLink implements AdministeredLink, ForwardingLink, Line.Listener {
    private final AtomicLong lastNumber = new AtomicLong(1);
    private final InDoubt inDoubt;
    private final Holdings holdings;
    private final Prospects prospects = new Prospects();
    /**
     * The feeds that each prepared branch received from, since its rollback must come before their prefetch. The keys are
     * weak, because another link may finish the branch.
     */
    private final Map<BranchId, Set<RemoteFeed>> feedsOfPrepared = Collections.synchronizedMap(new WeakHashMap<>());

    private final Reconnector reconnector;
    private final CompletableFuture<BrokerException> failure = new CompletableFuture<>();
    private final BrokerUrl url;
    private @Nullable Administration administration;

    /** Whether a bridge has begun to claim a route on this link, and the end that it got. */
    private volatile boolean forwarding;

    private volatile @Nullable RemoteEnd routeEnd;

    TcpLink(BrokerUrl url, Credentials credentials) {
        this.url = url;
        reconnector = new Reconnector(url, credentials, lastNumber, this, this::restore, this::fail);
        inDoubt = new InDoubt(reconnector, lastNumber);
        holdings = new Holdings(reconnector);
    }

    void connect() throws BrokerException {
        reconnector.connect();
    }

    @Override
    public UUID storeId() {
        return reconnector.welcome().storeId();
    }

    @Override
    public SizeLimit sizeLimit() {
        return reconnector.welcome().limit();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The listener has nobody to report to.
    public void onFailure(Consumer<BrokerException> listener) {
        failure.thenAccept(listener);
    }

    @Override
    public void stopReconnecting() {
        reconnector.stopReconnecting();
    }

    @Override
    public void claimClientId(String clientId) throws BrokerException {
        holdings.claimClientId(clientId);
    }

    @Override
    public void releaseClientId() throws BrokerException {
        holdings.releaseClientId();
    }

    @Override
    public void checkDestination(Address destination) throws BrokerException {
        if (!holdings.has(destination) && !prospects.isKnownToExist(destination)) {
            reconnector.call(new Command.CheckDestination(destination));
            prospects.noteAccepted(destination);
        }
    }

    @Override
    public void createTemporary(TemporaryKey key) throws BrokerException {
        holdings.createTemporary(key);
    }

    @Override
    public void deleteTemporary(Address destination) throws BrokerException {
        holdings.deleteTemporary(destination);
    }

    @Override
    public Feed openFeed(FeedRequest request, Runnable onReady) throws BrokerException {
        return holdings.openFeed(request, onReady);
    }

    @Override
    public void unsubscribe(SubscriptionName subscription) throws BrokerException {
        inDoubt.submit(new Command.Unsubscribe(subscription), Set.of()).await();
    }

    @Override
    public Page browse(Address queue, String selector, Page.Bookmark after) throws BrokerException {
        holdings.feedsFrom(queue).forEach(RemoteFeed::giveBack);
        return Line.decode(reconnector.call(new Command.Browse(queue, selector, after)), Results::readPage);
    }

    @Override
    public Confirmation send(EncodedMessage message) throws BrokerException {
        if (message.envelope().persistent() || message.hasNewKey()) {
            return sendConfirmed(message);
        }
        prospects.reportRefusal();
        postAndGather(new Command.Send(message));
        return Confirmation.DONE;
    }

    @Override
    public Confirmation sendConfirmed(EncodedMessage message) throws BrokerException {
        return inDoubt.submit(new Command.Send(message), Set.of());
    }

    @Override
    public Confirmation acknowledge(Receipt receipt, boolean lazily) throws BrokerException {
        return ((RemoteReceipt) receipt).acknowledge(lazily);
    }

    @Override
    public Staged stage(EncodedMessage message) throws BrokerException {
        long id = lastNumber.incrementAndGet();
        return new RemoteStaged(postAndGather(new Command.Stage(id, message)), id);
    }

    @Override
    public Confirmation commit(UnitOfWork unit) throws BrokerException {
        RemoteUnit remote = RemoteUnit.of(unit);
        return inDoubt.submit(new Command.Commit(remote.toWire()), remote.lines());
    }

    /** Each line rolls back its own part, since this link's may be the one that is lost. */
    @Override
    public Confirmation rollback(UnitOfWork unit) throws BrokerException {
        RemoteUnit remote = RemoteUnit.of(unit);
        remote.feeds().forEach(RemoteFeed::recallNow);
        List<Confirmation> parts = new ArrayList<>();
        for (Line line : remote.lines()) {
            parts.add(line.requestUnlessLost(
                    new Command.Rollback(remote.partOn(line).toWire())));
        }
        return thenResume(parts, remote.feeds());
    }

    @Override
    public void putBack(Receipt receipt) {
        ((RemoteReceipt) receipt).putBack();
    }

    @Override
    public Confirmation prepare(BranchId branch, UnitOfWork unit) throws BrokerException {
        RemoteUnit remote = RemoteUnit.of(unit);
        Confirmation prepared = inDoubt.submit(new Command.Prepare(branch, remote.toWire()), remote.lines());
        return () -> {
            prepared.await();
            feedsOfPrepared.put(branch, remote.feeds());
        };
    }

    @Override
    public Confirmation finish(BranchId branch, boolean commit) throws BrokerException {
        Set<RemoteFeed> received = feedsOfPrepared.remove(branch);
        Set<RemoteFeed> rewound = commit || received == null ? Set.of() : received;
        rewound.forEach(RemoteFeed::recallNow);
        return thenResume(List.of(inDoubt.submit(new Command.Finish(branch, commit), Set.of())), rewound);
    }

    @Override
    public List<BranchId> preparedBranches() throws BrokerException {
        return Line.decode(reconnector.call(new Command.Recover()), Results::readBranches);
    }

    @Override
    public RouteSource claimSource(RouteId route, Supply supply, Runnable onReady) throws BrokerException {
        RemoteSource source = new RemoteSource(url, lineForRoute(), new Command.ClaimSource(route, supply), onReady);
        routeEnd = source;
        return source;
    }

    @Override
    public RouteTarget claimTarget(RouteId route, Address destination, Runnable onReady) throws BrokerException {
        RemoteTarget target =
                new RemoteTarget(url, lineForRoute(), new Command.ClaimTarget(route, destination), onReady);
        routeEnd = target;
        return target;
    }

    @Override
    public synchronized Administration administration() {
        if (administration == null) {
            administration = RemoteAdministration.over(reconnector);
        }
        return administration;
    }

    @Override
    public void reportBean(BeanReport report) {
        holdings.reportBean(report);
    }

    @Override
    public void close() {
        reconnector.close(line -> Quietly.run(() -> {
            holdings.forEachFeed(RemoteFeed::recallNow);
            // A route leaves no outcomes to forget, and closing is how a bridge ends a wait for a dead network.
            if (!forwarding) {
                line.callUnlessLost(new Command.Goodbye());
            }
        }));
        inDoubt.giveUp("The connection was closed.");
    }

    @Override
    public boolean isWatching() {
        return holdings.watchers.get() > 0 || forwarding;
    }

    @Override
    public void delivered(Line line, Event.Deliver delivery) {
        RemoteFeed feed = holdings.feed(delivery.feed());
        if (feed != null) {
            feed.delivered(line, delivery);
        }
    }

    @Override
    public void forwarded(Event.Forward batch) {
        if (routeEnd instanceof RemoteSource source) {
            source.forwarded(batch);
        }
    }

    @Override
    public void refused(BrokerException refusal) {
        prospects.noteRefusal(refusal);
        RemoteEnd end = routeEnd;
        if (end != null) {
            end.refused(refusal);
        }
    }

    @Override
    public void tick() {
        holdings.forEachFeed(RemoteFeed::giveBackIfUntaken);
    }

    @Override
    public void lost(Line line, IOException cause) {
        RemoteEnd end = routeEnd;
        if (end != null) {
            end.onReady.run();
        }
        reconnector.lost(line, cause);
    }

    private Line lineForRoute() throws BrokerException {
        forwarding = true;
        return reconnector.line();
    }

    private Line postAndGather(Command command) throws BrokerException {
        Line line = reconnector.line();
        line.post(new Request(Request.NO_REPLY, command));
        line.outlet.flushOrGather();
        return line;
    }

    private static Confirmation thenResume(List<Confirmation> confirmations, Set<RemoteFeed> recalled) {
        return () -> {
            try {
                for (Confirmation confirmation : confirmations) {
                    confirmation.await();
                }
            } finally {
                recalled.forEach(RemoteFeed::resume);
            }
        };
    }

    private void restore(Line line) throws IOException, BrokerException {
        inDoubt.settleApplied(line.welcome);
        prospects.forgetTemporaries();
        holdings.restore(line);
        inDoubt.repeatOrRollBack(line);
    }

    private void fail(BrokerException cause) {
        inDoubt.giveUp(requireNonNull(cause.getMessage()));
        holdings.forEachFeed(RemoteFeed::wake);
        failure.complete(cause);
    }
}
