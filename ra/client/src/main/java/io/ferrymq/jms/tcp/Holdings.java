package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.admin.BeanReport;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.protocol.link.TemporaryKey;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.wire.Command;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a link has in the broker that a lost connection takes away, and that the next must get back: its client ID,
 * temporary destinations and feeds. Thread-safe.
 */
final class Holdings {
    /** How many of the feeds are watching, as they count it themselves. */
    final AtomicInteger watchers = new AtomicInteger();

    private final Reconnector reconnector;
    private final AtomicInteger lastFeed = new AtomicInteger();
    private final Map<Address, TemporaryKey> temporaries = new ConcurrentHashMap<>();
    private final Map<Integer, RemoteFeed> feeds = new ConcurrentHashMap<>();
    private volatile @Nullable String clientId;
    private volatile @Nullable BeanReport bean;

    Holdings(Reconnector reconnector) {
        this.reconnector = reconnector;
    }

    void restore(Line line) throws IOException, BrokerException {
        String id = clientId;
        if (id != null) {
            claimOn(line, id);
        }
        for (TemporaryKey key : temporaries.values()) {
            line.call(new Command.CreateTemporary(key));
        }
        for (RemoteFeed feed : feeds.values()) {
            openOn(line, feed);
        }
        BeanReport report = bean;
        if (report != null) {
            line.note(new Command.ReportBean(report));
        }
    }

    void reportBean(BeanReport report) {
        bean = report;
        Line line = reconnector.lineOrNull();
        if (line != null) {
            line.note(new Command.ReportBean(report));
        }
    }

    void claimClientId(String id) throws BrokerException {
        acquire(line -> claimOn(line, id), this::releaseClientId);
    }

    void releaseClientId() throws BrokerException {
        clientId = null;
        release(reconnector.lineOrNull(), new Command.ReleaseClientId());
    }

    void createTemporary(TemporaryKey key) throws BrokerException {
        acquire(line -> createOn(line, key), () -> deleteTemporary(key.address()));
    }

    void deleteTemporary(Address temporary) throws BrokerException {
        if (!feedsFrom(temporary).isEmpty()) {
            // The broker says why not.
            reconnector.call(new Command.DeleteTemporary(temporary));
        }
        temporaries.remove(temporary);
        release(reconnector.lineOrNull(), new Command.DeleteTemporary(temporary));
    }

    RemoteFeed openFeed(FeedRequest request, Runnable onReady) throws BrokerException {
        RemoteFeed feed = new RemoteFeed(reconnector, this, lastFeed.incrementAndGet(), request, onReady);
        acquire(line -> openOn(line, feed), feed::close);
        return feed;
    }

    void closeFeed(RemoteFeed feed, @Nullable Line line) {
        feeds.remove(feed.id);
        Quietly.run(() -> release(line, new Command.CloseFeed(feed.id)));
    }

    boolean has(Address temporary) {
        return temporaries.containsKey(temporary);
    }

    @Nullable
    RemoteFeed feed(int id) {
        return feeds.get(id);
    }

    List<RemoteFeed> feedsFrom(Address source) {
        return feeds.values().stream()
                .filter(feed -> feed.request.source().equals(source))
                .toList();
    }

    void forEachFeed(Consumer<RemoteFeed> action) {
        feeds.values().forEach(action);
    }

    private void claimOn(Line line, String id) throws IOException, BrokerException {
        line.call(new Command.ClaimClientId(id));
        clientId = id;
    }

    private void createOn(Line line, TemporaryKey key) throws IOException, BrokerException {
        line.call(new Command.CreateTemporary(key));
        temporaries.put(key.address(), key);
    }

    private void openOn(Line line, RemoteFeed feed) throws IOException, BrokerException {
        if (feed.isOn(line)) {
            return;
        }
        line.call(new Command.OpenFeed(feed.id, feed.request));
        feeds.put(feed.id, feed);
        if (!feed.moveTo(line)) {
            feeds.remove(feed.id);
            line.call(new Command.CloseFeed(feed.id));
        }
    }

    /** Only a line that still works afterwards is sure to hand the new holding on to its successor. */
    private void acquire(Line.Errand acquisition, Quietly.Call undo) throws BrokerException {
        if (acquireOnThisLine(acquisition)) {
            return;
        }
        try {
            while (!acquireOnThisLine(acquisition)) {
                // The next line gets the same call.
            }
        } catch (BrokerException e) {
            // The first line may have recorded the holding, which would then come back with no owner.
            Quietly.run(undo);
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

    /** With no line, the broker has let go already. */
    private static void release(@Nullable Line line, Command command) throws BrokerException {
        if (line != null) {
            line.callUnlessLost(command);
        }
    }
}
