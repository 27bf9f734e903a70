package io.ferrymq.ra.access;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One adapter's way to its broker. An embedded broker starts on first use, since a server may start adapters that it
 * never uses, and then runs until the adapter stops. The monitor guards the channels, and is not held while connecting.
 */
public final class Gateway {
    private final BrokerUrl url;
    private final Set<Channel> channels = new HashSet<>();
    private final Map<Thread, CompletableFuture<Void>> connecting = new HashMap<>();
    /** Serves recovery, and keeps the adapter's embedded broker running. */
    private @Nullable Channel own;

    private boolean closing;

    /** Starts the broker at once if the settings ask for it, so that a wrong one fails the adapter's deployment. */
    public Gateway(AdapterSettings settings) throws BrokerException {
        url = settings.brokerUrl();
        if (settings.asksForEmbeddedBroker()) {
            ownChannel();
        }
    }

    public BrokerUrl url() {
        return url;
    }

    /** Opens a channel, which the caller gives back to {@link #close(Channel)}. */
    public Channel open(BrokerUrl target, Credentials credentials) throws BrokerException {
        if (url.isEmbedded() && target.toString().equals(url.toString())) {
            ownChannel();
        }
        return connect(target, credentials);
    }

    public void close(Channel channel) {
        synchronized (this) {
            channels.remove(channel);
            own = own == channel ? null : own;
        }
        channel.close();
    }

    /** Returns a channel with the adapter's own user. It fails at once if the broker is down: recovery comes round again. */
    public Channel ownChannel() throws BrokerException {
        synchronized (this) {
            if (own != null) {
                return own;
            }
        }
        Channel opened = connect(Channel.tryingOnce(url), Credentials.NONE);
        opened.link().stopReconnecting();
        Channel kept;
        synchronized (this) {
            own = requireNonNullElse(own, opened);
            kept = own;
        }
        if (kept == opened) {
            opened.link().onFailure(failure -> close(opened));
        } else {
            close(opened);
        }
        return kept;
    }

    /** Ends all waiting for a broker that is down, and refuses new channels. Those that work go on working. */
    public void stopConnecting() {
        List<CompletableFuture<Void>> attempts;
        synchronized (this) {
            closing = true;
            attempts = List.copyOf(connecting.values());
        }
        attempts.forEach(attempt -> attempt.complete(null));
        openChannels().forEach(channel -> channel.link().stopReconnecting());
    }

    /** Closes every channel, even those that the server forgot. */
    public void close() {
        stopConnecting();
        openChannels().forEach(this::close);
    }

    private Channel connect(BrokerUrl target, Credentials credentials) throws BrokerException {
        CompletableFuture<Void> cancellation = new CompletableFuture<>();
        synchronized (this) {
            checkOpen();
            connecting.put(Thread.currentThread(), cancellation);
        }
        try {
            return register(Channel.open(target, credentials, cancellation));
        } finally {
            synchronized (this) {
                connecting.remove(Thread.currentThread());
            }
        }
    }

    private Channel register(Channel channel) throws BrokerException {
        try {
            synchronized (this) {
                checkOpen();
                channels.add(channel);
            }
            return channel;
        } catch (BrokerException e) {
            channel.close();
            throw e;
        }
    }

    private synchronized List<Channel> openChannels() {
        return List.copyOf(channels);
    }

    private void checkOpen() throws BrokerException {
        if (closing) {
            throw new BrokerException(BrokerException.Reason.UNAVAILABLE, "Ferry's resource adapter has stopped.");
        }
    }
}
