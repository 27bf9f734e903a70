package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.admin.BeanReport;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.TemporaryKey;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.wire.Command;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a link has in the broker that a lost connection takes away, and that the next must get back: its client ID,
 * temporary destinations and feeds. Thread-safe.
 */
final class Holdings {
    private final Map<Address, TemporaryKey> temporaries = new ConcurrentHashMap<>();
    private final Map<Integer, RemoteFeed> feeds = new ConcurrentHashMap<>();
    private volatile @Nullable String clientId;
    private volatile @Nullable BeanReport bean;

    void restore(Line line) throws IOException, BrokerException {
        String id = clientId;
        if (id != null) {
            claimClientId(line, id);
        }
        for (TemporaryKey key : temporaries.values()) {
            line.call(new Command.CreateTemporary(key));
        }
        for (RemoteFeed feed : feeds.values()) {
            open(line, feed);
        }
        BeanReport report = bean;
        if (report != null) {
            line.note(new Command.ReportBean(report));
        }
    }

    void reportBean(@Nullable Line line, BeanReport report) {
        bean = report;
        if (line != null) {
            line.note(new Command.ReportBean(report));
        }
    }

    void claimClientId(Line line, String id) throws IOException, BrokerException {
        line.call(new Command.ClaimClientId(id));
        clientId = id;
    }

    void createTemporary(Line line, TemporaryKey key) throws IOException, BrokerException {
        line.call(new Command.CreateTemporary(key));
        temporaries.put(key.address(), key);
    }

    /** Opens the feed on the line, unless it is open there. */
    void open(Line line, RemoteFeed feed) throws IOException, BrokerException {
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

    void dropClientId() {
        clientId = null;
    }

    void drop(Address temporary) {
        temporaries.remove(temporary);
    }

    void drop(RemoteFeed feed) {
        feeds.remove(feed.id);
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
}
