package io.ferrymq.ra.access;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * One adapter's way to its broker. An embedded broker starts on first use, since a server may start adapters that it
 * never uses, and then runs until the adapter stops. The monitor guards the channels, and is not held while connecting.
 */
public final class Gateway {
    private final BrokerUrl url;
    private final boolean inApplicationClient = ApplicationClient.isRunning();
    /** With the number of holders that have yet to close each. */
    private final Map<Channel, Integer> channels = new HashMap<>();

    private final Map<Thread, CompletableFuture<Void>> connecting = new HashMap<>();
    /** These serve recovery, and the one for the adapter's own user keeps its embedded broker running. */
    private final Map<SignOn, Channel> kept = new HashMap<>();

    private boolean closing;

    /** Starts the broker at once if the settings ask for it, so that a wrong one fails the adapter's deployment. */
    public Gateway(AdapterSettings settings) throws BrokerException {
        url = settings.brokerUrl();
        if (settings.asksForEmbeddedBroker() && !inApplicationClient) {
            keptChannel(url);
        }
    }

    public BrokerUrl url() {
        return url;
    }

    /** Tells whether this is an application client, where the rules of web and EJB containers do not hold. */
    public boolean isInApplicationClient() {
        return inApplicationClient;
    }

    /** Opens a channel, which the caller gives back to {@link #close(Channel)}. */
    public Channel open(BrokerUrl target, Credentials credentials) throws BrokerException {
        if (url.isEmbedded() && target.toString().equals(url.toString())) {
            keptChannel(url);
        }
        return connect(target, credentials);
    }

    /** Keeps an open channel open for one more holder, who also gives it back. */
    public synchronized void share(Channel channel) {
        channels.computeIfPresent(channel, (same, holders) -> holders + 1);
    }

    public void close(Channel channel) {
        synchronized (this) {
            if (channels.computeIfPresent(channel, (same, holders) -> holders > 1 ? holders - 1 : null) != null) {
                return;
            }
            kept.values().remove(channel);
        }
        channel.close();
    }

    /**
     * Returns a channel that the gateway keeps for this broker and user. It fails at once if the broker is down:
     * recovery comes round again.
     */
    public Channel keptChannel(BrokerUrl target) throws BrokerException {
        SignOn signOn = SignOn.of(target);
        synchronized (this) {
            Channel known = kept.get(signOn);
            if (known != null) {
                return known;
            }
        }
        Channel opened = connect(Channel.tryingOnce(target), Credentials.NONE);
        opened.link().stopReconnecting();
        Channel earlier;
        synchronized (this) {
            earlier = kept.putIfAbsent(signOn, opened);
        }
        if (earlier != null) {
            close(opened);
            return earlier;
        }
        opened.link().onFailure(failure -> close(opened));
        return opened;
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
        synchronized (this) {
            channels.replaceAll((channel, holders) -> 1);
        }
        openChannels().forEach(this::close);
    }

    private Channel connect(BrokerUrl target, Credentials credentials) throws BrokerException {
        if (inApplicationClient && target.isEmbedded()) {
            throw new BrokerException(
                    BrokerException.Reason.UNAVAILABLE,
                    "An application client needs a url, since a broker inside it would not be the server's. Set url on"
                            + " the connection factory, or the system property ferry.url, to ferry://HOST:PORT, where the server's adapter or a"
                            + " standalone broker listens.");
        }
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
                channels.put(channel, 1);
            }
            return channel;
        } catch (BrokerException e) {
            channel.close();
            throw e;
        }
    }

    private synchronized List<Channel> openChannels() {
        return List.copyOf(channels.keySet());
    }

    private void checkOpen() throws BrokerException {
        if (closing) {
            throw new BrokerException(BrokerException.Reason.UNAVAILABLE, "Ferry's resource adapter has stopped.");
        }
    }
}
