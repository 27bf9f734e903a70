package io.ferrymq.ra.access;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One adapter's way to its broker. An embedded broker starts on first use, since a server may start adapters that it
 * never uses, and then runs until the adapter stops. The monitor guards the open channels.
 */
public final class Gateway {
    private final BrokerUrl url;
    private final Set<Channel> channels = new HashSet<>();
    /** Keeps the adapter's embedded broker running, and serves recovery. */
    private @Nullable Channel own;

    private boolean closed;

    /** Starts the broker at once if its directory is named, so that a wrong one fails the adapter's deployment. */
    public Gateway(AdapterSettings settings) throws BrokerException {
        url = settings.brokerUrl();
        if (settings.namesDataDirectory()) {
            ownChannel();
        }
    }

    public BrokerUrl url() {
        return url;
    }

    /** Opens a channel, which the caller gives back to {@link #close(Channel)}. */
    public Channel open(BrokerUrl target, Credentials credentials) throws BrokerException {
        if (target.scheme().equals(BrokerUrl.EMBEDDED) && target.location().equals(url.location())) {
            ownChannel();
        }
        return register(Channel.open(target, credentials));
    }

    public void close(Channel channel) {
        synchronized (this) {
            channels.remove(channel);
        }
        channel.close();
    }

    public synchronized Channel ownChannel() throws BrokerException {
        if (own != null) {
            return own;
        }
        checkOpen();
        Channel channel = register(Channel.open(url, Credentials.NONE));
        own = channel;
        channel.link().onFailure(failure -> forgetOwn(channel));
        return channel;
    }

    /** Closes every channel, even those that the server forgot. */
    public void close() {
        List<Channel> open;
        synchronized (this) {
            closed = true;
            own = null;
            open = List.copyOf(channels);
        }
        open.forEach(this::close);
    }

    private void forgetOwn(Channel channel) {
        synchronized (this) {
            own = null;
        }
        close(channel);
    }

    private synchronized Channel register(Channel channel) throws BrokerException {
        if (closed) {
            channel.close();
        }
        checkOpen();
        channels.add(channel);
        return channel;
    }

    private void checkOpen() throws BrokerException {
        if (closed) {
            throw new BrokerException(BrokerException.Reason.UNAVAILABLE, "Ferry's resource adapter has stopped.");
        }
    }
}
