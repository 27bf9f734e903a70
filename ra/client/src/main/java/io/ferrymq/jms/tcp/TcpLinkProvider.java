package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.LinkProvider;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.wire.Tls;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Serves {@code ferry://} and {@code ferrys://}. */
public final class TcpLinkProvider implements LinkProvider {

    @Override
    public Set<String> schemes() {
        return Set.of(Dialer.PLAIN, Dialer.SECURE);
    }

    @Override
    public List<Setting<?>> settings() {
        List<Setting<?>> settings = new ArrayList<>(Tls.SETTINGS);
        settings.addAll(List.of(TcpSettings.CONNECT_TIMEOUT, TcpSettings.RECONNECT_TIMEOUT, TcpSettings.HEARTBEAT));
        return settings;
    }

    @Override
    public void check(BrokerUrl url) {
        Addresses.parse(url);
        Dialer.tlsOf(url);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Cancelling throws nothing.
    public Link open(BrokerUrl url, Credentials credentials, CompletableFuture<Void> cancellation)
            throws BrokerException {
        TcpLink link = new TcpLink(url, credentials);
        cancellation.thenRun(link::stopReconnecting);
        link.connect();
        return link;
    }
}
