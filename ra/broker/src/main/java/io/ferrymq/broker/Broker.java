package io.ferrymq.broker;

import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.store.Scheduler;
import io.ferrymq.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** A running broker on one store. Thread-safe. */
public final class Broker implements Closeable {
    private final Parts parts;
    private final long runningKey;

    private Broker(Parts parts, long runningKey) {
        this.parts = parts;
        this.runningKey = runningKey;
    }

    /** Rebuilds the broker's state from the store. The caller closes the store only if this fails. */
    public static Broker start(Store store, Scheduler scheduler, Settings settings) throws BrokerException {
        Parts parts = new Parts(store, scheduler, settings);
        long runningKey = parts.turns.query(() -> {
            new Restart(parts).restore();
            store.start(parts.turns::fail);
            parts.ledger.requireSync();
            return parts.ledger.put(new Entry.Running());
        });
        parts.turns.run(parts.ledger::requireSync).await();
        Broker broker = new Broker(parts, runningKey);
        parts.turns.onFailure(broker::tellLinks);
        return broker;
    }

    /**
     * Opens a link whose calls are plain method calls.
     *
     * @param onClose runs once, after the link has closed
     */
    public Link connect(Runnable onClose) throws BrokerException {
        BrokerLink link = new BrokerLink(parts, onClose);
        parts.turns.run(() -> parts.links.add(link));
        return link;
    }

    /** Rolls back what is under way, records that this was no crash, and closes the store. */
    @Override
    public void close() throws IOException {
        parts.turns.runIfRunning(() -> {
            for (BrokerLink link : List.copyOf(parts.links)) {
                link.disconnect();
            }
            parts.ledger.remove(runningKey);
            parts.turns.stop();
        });
        parts.store.close();
    }

    private void tellLinks(BrokerException failure) {
        // No turn can run any more, so the links stay as they are.
        List<BrokerLink> links;
        synchronized (parts.turns) {
            links = List.copyOf(parts.links);
        }
        links.forEach(link -> link.fail(failure));
    }
}
