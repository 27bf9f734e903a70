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
import io.ferrymq.protocol.wire.ProtocolException;
import io.ferrymq.protocol.wire.Request;
import io.ferrymq.protocol.wire.Results;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A link to a remote broker. It carries on across lost connections, and never guesses what they did. Thread-safe. */
final class TcpLink implements AdministeredLink, ForwardingLink, Line.Listener {
    static final String WORK_LOST = "The connection to the broker was lost, and the work with it.";

    /** How many of the feeds are watching, as they count it themselves. */
    final AtomicInteger watchers = new AtomicInteger();

    private final AtomicLong lastNumber = new AtomicLong(1);
    private final AtomicInteger lastFeed = new AtomicInteger();
    private final InDoubt inDoubt = new InDoubt(lastNumber);
    private final Holdings holdings = new Holdings();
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
        acquire(line -> holdings.claimClientId(line, clientId), this::releaseClientId);
    }

    @Override
    public void releaseClientId() throws BrokerException {
        holdings.dropClientId();
        callOn(reconnector.lineOrNull(), new Command.ReleaseClientId());
    }

    @Override
    public void checkDestination(Address destination) throws BrokerException {
        if (!holdings.has(destination) && !prospects.isKnownToExist(destination)) {
            call(new Command.CheckDestination(destination));
            prospects.noteAccepted(destination);
        }
    }

    @Override
    public void createTemporary(TemporaryKey key) throws BrokerException {
        acquire(line -> holdings.createTemporary(line, key), () -> deleteTemporary(key.address()));
    }

    @Override
    public void deleteTemporary(Address destination) throws BrokerException {
        if (!holdings.feedsFrom(destination).isEmpty()) {
            // The broker says why not.
            call(new Command.DeleteTemporary(destination));
        }
        holdings.drop(destination);
        callOn(reconnector.lineOrNull(), new Command.DeleteTemporary(destination));
    }

    @Override
    public Feed openFeed(FeedRequest request, Runnable onReady) throws BrokerException {
        RemoteFeed feed = new RemoteFeed(this, lastFeed.incrementAndGet(), request, onReady);
        acquire(line -> holdings.open(line, feed), feed::close);
        return feed;
    }

    @Override
    public void unsubscribe(SubscriptionName subscription) throws BrokerException {
        submit(new Command.Unsubscribe(subscription), Set.of()).await();
    }

    @Override
    public Page browse(Address queue, String selector, Page.Bookmark after) throws BrokerException {
        holdings.feedsFrom(queue).forEach(RemoteFeed::giveBack);
        return decode(call(new Command.Browse(queue, selector, after)), Results::readPage);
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
        return submit(new Command.Send(message), Set.of());
    }

    @Override
    public Confirmation acknowledge(Receipt receipt, boolean lazily) throws BrokerException {
        RemoteReceipt remote = (RemoteReceipt) receipt;
        Command command = new Command.Acknowledge(remote.id);
        if (lazily || !remote.logged) {
            remote.line.note(command);
            if (remote.grouped) {
                // The group's next message may be waiting for this.
                remote.line.outlet.flushOrGather();
            }
            return Confirmation.DONE;
        }
        return remote.line.requestUnlessLost(command);
    }

    @Override
    public Staged stage(EncodedMessage message) throws BrokerException {
        long id = lastNumber.incrementAndGet();
        return new RemoteStaged(postAndGather(new Command.Stage(id, message)), id);
    }

    @Override
    public Confirmation commit(UnitOfWork unit) throws BrokerException {
        RemoteUnit remote = RemoteUnit.of(unit);
        return submit(new Command.Commit(remote.toWire()), remote.lines());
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
        RemoteReceipt remote = (RemoteReceipt) receipt;
        remote.feed.recallNow();
        remote.line.note(new Command.PutBack(remote.id));
        remote.feed.resume();
        remote.line.outlet.flush();
    }

    @Override
    public Confirmation prepare(BranchId branch, UnitOfWork unit) throws BrokerException {
        RemoteUnit remote = RemoteUnit.of(unit);
        Confirmation prepared = submit(new Command.Prepare(branch, remote.toWire()), remote.lines());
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
        return thenResume(List.of(submit(new Command.Finish(branch, commit), Set.of())), rewound);
    }

    @Override
    public List<BranchId> preparedBranches() throws BrokerException {
        return decode(call(new Command.Recover()), Results::readBranches);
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
        holdings.reportBean(reconnector.lineOrNull(), report);
    }

    @Override
    public void close() {
        reconnector.close(line -> Quietly.run(() -> {
            holdings.forEachFeed(RemoteFeed::recallNow);
            // A route leaves no outcomes to forget, and closing is how a bridge ends a wait for a dead network.
            callOn(forwarding ? null : line, new Command.Goodbye());
        }));
        inDoubt.giveUp("The connection was closed.");
    }

    @Override
    public boolean isWatching() {
        return watchers.get() > 0 || forwarding;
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

    /** Throws if the link has failed for good. */
    void checkUsable() throws BrokerException {
        reconnector.checkNotFailed();
    }

    /** Makes a call that a lost line leaves no need for, and returns false if there is no line or it is lost. */
    boolean callOn(@Nullable Line line, Command command) throws BrokerException {
        try {
            if (line != null) {
                line.call(command);
            }
            return line != null;
        } catch (IOException e) {
            return false;
        }
    }

    void closeFeed(RemoteFeed feed, @Nullable Line line) {
        holdings.drop(feed);
        Quietly.run(() -> callOn(line, new Command.CloseFeed(feed.id)));
    }

    private Line lineForRoute() throws BrokerException {
        forwarding = true;
        return reconnector.line();
    }

    /** Makes a call that does no harm if it is made twice. */
    private ByteBuffer call(Command command) throws BrokerException {
        while (true) {
            try {
                return reconnector.line().call(command);
            } catch (IOException lost) {
                // The next line gets the same call.
            }
        }
    }

    /** Only a line that still works afterwards is sure to hand the new holding on to its successor. */
    private void acquire(Line.Errand acquisition, Quietly.Call release) throws BrokerException {
        if (acquireOnThisLine(acquisition)) {
            return;
        }
        try {
            while (!acquireOnThisLine(acquisition)) {
                // The next line gets the same call.
            }
        } catch (BrokerException e) {
            // The first line may have recorded the holding, which would then come back with no owner.
            Quietly.run(release);
            throw e;
        }
    }

    private boolean acquireOnThisLine(Line.Errand acquisition) throws BrokerException {
        Line line = reconnector.line();
        try {
            acquisition.runOn(line);
            return !line.isLost();
        } catch (IOException lost) {
            return false;
        }
    }

    /** Sends a command that must take effect once at most, and that is void if one of these lines is lost. */
    private Confirmation submit(Command command, Set<Line> drawnOn) throws BrokerException {
        while (true) {
            if (drawnOn.stream().anyMatch(Line::isLost)) {
                throw new BrokerException(BrokerException.Reason.ROLLED_BACK, WORK_LOST);
            }
            Line line = reconnector.line();
            Confirmation confirmation = inDoubt.submit(line, command, drawnOn.isEmpty());
            if (confirmation != null) {
                line.outlet.flush();
                return confirmation;
            }
        }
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

    static <T> T decode(ByteBuffer result, Function<ByteBuffer, T> decoder) throws BrokerException {
        try {
            return ProtocolException.decoding(result, decoder);
        } catch (ProtocolException e) {
            throw new BrokerException(BrokerException.Reason.UNAVAILABLE, "The broker is broken: " + e.getMessage(), e);
        }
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
