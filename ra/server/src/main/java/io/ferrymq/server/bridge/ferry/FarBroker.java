package io.ferrymq.server.bridge.ferry;

import io.ferrymq.jms.channel.ClientSettings;
import io.ferrymq.jms.channel.Links;
import io.ferrymq.protocol.forwarding.ForwardingLink;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.server.bridge.FarEnd;
import io.ferrymq.server.bridge.LocalBroker;
import io.ferrymq.server.bridge.Route;
import io.ferrymq.server.bridge.Run;
import io.ferrymq.server.bridge.RunReport;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

/** The Ferry broker at the other end of a bridge. Each of its routes has a connection of its own. Thread-safe. */
final class FarBroker implements FarEnd {
    private static final Logger LOG = System.getLogger(FarBroker.class.getName());

    private final BrokerUrl url;
    private final LocalBroker local;
    private final AtomicReference<UUID> lastStoreId = new AtomicReference<>();

    FarBroker(BrokerUrl url, LocalBroker local) {
        this.url = url;
        this.local = local;
    }

    @Override
    public String location() {
        return url.toString();
    }

    @Override
    public Run newRun(Route route, Link link, RunReport report) {
        return new FerryRun(this, route, (ForwardingLink) link, report);
    }

    UUID localSite() throws BrokerException {
        return local.broker().site();
    }

    /** Tries each address once. The link fails as soon as its connection is lost. */
    ForwardingLink connect(CompletableFuture<Void> cancellation) throws BrokerException {
        Link link = Links.open(url, ClientSettings.credentialsIn(url), cancellation);
        UUID before = lastStoreId.getAndSet(link.storeId());
        if (before != null && !before.equals(link.storeId())) {
            LOG.log(
                    Level.WARNING,
                    () -> "The broker at " + url + " has other data than when the bridge " + local.bridge()
                            + " last reached it. The bridge carries on, and sends again all that is not known to have"
                            + " arrived. Unless that broker has been restored or replaced on purpose, look for its data"
                            + " directory, which has the messages that were forwarded earlier.");
        }
        return (ForwardingLink) link;
    }
}
