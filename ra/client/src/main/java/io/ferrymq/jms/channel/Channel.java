package io.ferrymq.jms.channel;

import static java.util.Objects.requireNonNull;

import io.ferrymq.jms.message.ObjectPolicy;
import io.ferrymq.jms.tcp.TcpSettings;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.settings.SettingException;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A link, with what the client remembers about it. A standalone connection has its own channel; in a container, handles
 * take turns on a pooled one. The link stays open until the owner and every XA branch have let go. Thread-safe.
 */
public final class Channel {
    private static final int MOST_CHECKED_DESTINATIONS = 10_000;

    private final Link link;
    private final BrokerUrl url;
    private final Credentials credentials;
    private final ResourceManager manager;
    private final ObjectPolicy objectPolicy;
    private final long uniqueBits;
    private final AtomicLong lastMessageNumber;
    private final Set<Address> checkedDestinations = ConcurrentHashMap.newKeySet();
    private final AtomicInteger users = new AtomicInteger(1);
    private final AtomicBoolean closed = new AtomicBoolean();

    private Channel(Link link, BrokerUrl url, Credentials credentials) {
        this.link = link;
        this.url = url;
        this.credentials = credentials;
        objectPolicy = new ObjectPolicy(url.settings().get(ClientSettings.TRUSTED_PACKAGES));
        UUID random = UUID.randomUUID();
        uniqueBits = random.getMostSignificantBits();
        lastMessageNumber = new AtomicLong(random.getLeastSignificantBits());
        manager = ResourceManager.acquire(this, url, credentials.user());
    }

    /** Connects with these credentials, or else with the URL's. */
    public static Channel open(BrokerUrl url, Credentials given) throws BrokerException {
        return open(url, given, new CompletableFuture<>());
    }

    /** Returns the URL of a connection that tries each address once, for a caller that retries by itself. */
    public static BrokerUrl tryingOnce(BrokerUrl url) {
        return url.isEmbedded() ? url : url.with(TcpSettings.CONNECT_TIMEOUT, "0");
    }

    /** Completing the cancellation ends the wait for a broker that is down. */
    public static Channel open(BrokerUrl url, Credentials given, CompletableFuture<Void> cancellation)
            throws BrokerException {
        Credentials credentials = given.or(ClientSettings.credentialsIn(url));
        Channel channel = new Channel(openLink(url, credentials, cancellation), url, credentials);
        OwedRollbacks.settleOn(channel);
        return channel;
    }

    public Link link() {
        return link;
    }

    public ObjectPolicy objectPolicy() {
        return objectPolicy;
    }

    public UUID newMessageId() {
        return new UUID(uniqueBits, lastMessageNumber.incrementAndGet());
    }

    /** Returns the origin of messages from a connection that has no client ID. */
    public long anonymousOrigin() {
        return uniqueBits;
    }

    /** Asks the broker about a destination's first use, and about every use of one that can be deleted. */
    public void checkDestination(Address destination) throws BrokerException {
        if (checkedDestinations.contains(destination)) {
            return;
        }
        link.checkDestination(destination);
        if (checkedDestinations.size() >= MOST_CHECKED_DESTINATIONS) {
            checkedDestinations.clear();
        }
        if (!destination.isTemporary()) {
            checkedDestinations.add(destination);
        }
    }

    /** Closes the link, and rolls back the unprepared branches that use it. */
    public void close() {
        closeAfter(Duration.ZERO);
    }

    /** Closes the link as soon as the branches that use it have finished, or when they have had this long to. */
    public void closeAfter(Duration patience) {
        manager.limitBranchesOf(this, patience);
        if (closed.compareAndSet(false, true)) {
            release();
        }
    }

    /** Tells whether the owner and every branch have let go. */
    public boolean hasClosed() {
        return users.get() == 0;
    }

    String user() {
        return credentials.user();
    }

    /**
     * Finishes a prepared branch after this channel's link has ended, since a manager may keep asking the same resource
     * for ever. An embedded broker is used if it is running, but never started.
     */
    void finishOnNewLink(BranchId branch, boolean commit) throws BrokerException {
        Channel keepingItRunning = url.isEmbedded() ? ResourceManager.retainAnyChannelTo(url) : null;
        if (url.isEmbedded() && keepingItRunning == null) {
            throw new BrokerException(BrokerException.Reason.UNAVAILABLE, "The broker at " + url + " has stopped.");
        }
        try (Link fresh = openLink(tryingOnce(url), credentials, new CompletableFuture<>())) {
            if (!fresh.storeId().equals(link.storeId())) {
                throw new BrokerException(
                        BrokerException.Reason.UNAVAILABLE,
                        "The broker at " + url + " has other data than the one that prepared the branch.");
            }
            fresh.finish(branch, commit).await();
        } finally {
            if (keepingItRunning != null) {
                keepingItRunning.release();
            }
        }
    }

    ResourceManager manager() {
        return manager;
    }

    /** Returns false if it is too late, because the link has closed. */
    boolean retain() {
        return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    void release() {
        if (users.decrementAndGet() == 0) {
            link.close();
            manager.release(this);
        }
    }

    private static Link openLink(BrokerUrl url, Credentials credentials, CompletableFuture<Void> cancellation)
            throws BrokerException {
        try {
            return Links.open(url, credentials, cancellation);
        } catch (SettingException e) {
            throw new BrokerException(BrokerException.Reason.UNAVAILABLE, requireNonNull(e.getMessage()), e);
        }
    }
}
