package io.ferrymq.server.stomp;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.broker.selector.Selector;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.server.port.Commons;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A connection's subscriptions: it opens and closes them, and finds the message that an ACK or NACK names. */
final class Subscriptions {
    private static final int MOST_PREFETCH = 10_000;

    private static final Setting<Subscription.Mode> MODE = Setting.choice(
            Headers.ACK,
            Subscription.Mode.AUTO,
            Map.of(
                    "auto", Subscription.Mode.AUTO,
                    "client", Subscription.Mode.CLIENT,
                    "client-individual", Subscription.Mode.CLIENT_INDIVIDUAL));
    private static final Setting<Integer> PREFETCH =
            Setting.number("activemq.prefetchSize", 1000, 1, Integer.MAX_VALUE);
    private static final Setting<Boolean> NO_LOCAL = Setting.flag("activemq.noLocal", false);
    private static final Setting<Boolean> EXCLUSIVE = Setting.flag("activemq.exclusive", false);
    private static final Setting<Boolean> BROWSER = Setting.flag(Headers.BROWSER, false);
    /** ActiveMQ Classic's, and Artemis's. */
    private static final List<String> DURABLE_NAMES = List.of("activemq.subscriptionName", "durable-subscription-name");

    private record Opened(Source source, Address address, int selectorCharacters) {}

    private final Client client;
    private final Destinations destinations;
    private final MessageFrames frames;
    /** By id, or by destination for a client of STOMP 1.0 that gave none. */
    private final Map<String, Opened> open = new LinkedHashMap<>();

    private int selectorCharacters;

    Subscriptions(Client client, Destinations destinations) {
        this.client = client;
        this.destinations = destinations;
        frames = new MessageFrames(client, destinations);
    }

    Source open(Frame frame) throws FrameException, BrokerException {
        String key = keyOf(frame);
        if (open.containsKey(key)) {
            throw new FrameException("The connection has a subscription " + Text.quote(key) + " already.");
        }
        if (frame.get(EXCLUSIVE)) {
            throw new FrameException(
                    "Ferry has no exclusive consumers. Messages with one JMSXGroupID go to one consumer at a time.");
        }
        Commons.checkRoom(open.size(), "subscriptions");
        Address address = destinations.forSubscribing(frame.require(Headers.DESTINATION));
        Subscription.Terms terms = new Subscription.Terms(
                key, frame.find(Headers.ID), frame.get(MODE), Math.min(frame.get(PREFETCH), MOST_PREFETCH));
        String given = requireNonNullElse(frame.find("selector"), "");
        Commons.checkSelectors(selectorCharacters + given.length());
        // Every header is a string, which the standard's rules would never compare with a number.
        String selector = given.isBlank() ? "" : Selector.CONVERTING + given;
        Source source;
        if (!frame.get(BROWSER)) {
            boolean automatic = terms.mode() == Subscription.Mode.AUTO;
            FeedRequest request = new FeedRequest(
                    address, selector, termsOf(frame, address), RetryPolicy.AT_ONCE, Ordering.SEQUENTIAL, automatic);
            source = new Subscription(client, frames, terms, request);
        } else if (address.isTopic()) {
            throw new FrameException("Only a queue can be browsed.");
        } else {
            source = new Browser(client, frames, terms, address, selector);
        }
        open.put(key, new Opened(source, address, given.length()));
        selectorCharacters += given.length();
        return source;
    }

    /** Deletes a durable subscription only if the frame names it. */
    void close(Frame frame) throws FrameException, BrokerException {
        SubscriptionName durable = durableNameIn(frame);
        String key = keyToClose(frame);
        Opened opened = open.remove(key);
        if (opened != null) {
            selectorCharacters -= opened.selectorCharacters();
            opened.source().close();
        } else if (durable == null) {
            throw new FrameException("The connection has no subscription " + Text.quote(key) + ".");
        }
        if (durable != null) {
            client.link().unsubscribe(durable);
        }
    }

    /**
     * Takes the messages that an ACK or NACK covers. One that comes late, as after an UNSUBSCRIBE, covers none; that is
     * an error only if a receipt or a commit would then tell the client something untrue.
     */
    List<Held> takeNamedBy(Frame frame) throws FrameException, BrokerException {
        String header = client.version() == Version.V1_2 ? Headers.ID : Headers.MESSAGE_ID;
        // Clients do not always keep to their version's header.
        String other = header.equals(Headers.ID) ? Headers.MESSAGE_ID : Headers.ID;
        String name = frame.require(frame.find(header) == null && frame.find(other) != null ? other : header);
        Held held = find(name, frame.find(Headers.SUBSCRIPTION));
        if (held != null) {
            return held.subscription().takeThrough(held);
        }
        if (frame.find(Headers.RECEIPT) != null || frame.find(Headers.TRANSACTION) != null) {
            throw new FrameException("No message " + Text.quote(name) + " awaits this connection's " + frame.command()
                    + ". It has been settled already, or its subscription has ended or is automatic.");
        }
        return List.of();
    }

    void offerRoom() {
        open.values().forEach(opened -> opened.source().wake());
    }

    void stop() {
        open.values().forEach(opened -> opened.source().stop());
    }

    private @Nullable Held find(String name, @Nullable String subscriptionId) throws FrameException {
        try {
            if (name.startsWith(MessageFrames.MESSAGE_ID_PREFIX)) {
                return find(UUID.fromString(name.substring(MessageFrames.MESSAGE_ID_PREFIX.length())), subscriptionId);
            }
            int separator = name.indexOf(MessageFrames.ACK_SEPARATOR);
            long number = Long.parseLong(name.substring(0, Math.max(separator, 0)));
            Subscription named = subscriptionOf(name.substring(separator + 1));
            return named == null ? null : named.find(number);
        } catch (IllegalArgumentException e) {
            throw new FrameException(Text.quote(name) + " is neither the ack header nor the message-id of a MESSAGE.");
        }
    }

    /** Once the subscription that is named has ended, another may hold the same message, which is not the one meant. */
    private @Nullable Held find(UUID messageId, @Nullable String subscriptionId) {
        for (String key : subscriptionId == null ? open.keySet() : Set.of(subscriptionId)) {
            Subscription subscription = subscriptionOf(key);
            Held held = subscription == null ? null : subscription.find(messageId);
            if (held != null) {
                return held;
            }
        }
        return null;
    }

    private @Nullable Subscription subscriptionOf(String key) {
        Opened opened = open.get(key);
        return opened != null && opened.source() instanceof Subscription subscription ? subscription : null;
    }

    /** In STOMP 1.0, a subscription that has an id may be named by its destination all the same. */
    private String keyToClose(Frame frame) throws FrameException, BrokerException {
        String key = keyOf(frame);
        if (frame.find(Headers.ID) != null || open.containsKey(key)) {
            return key;
        }
        Address address = destinations.forSubscribing(key);
        return open.entrySet().stream()
                .filter(entry -> entry.getValue().address().equals(address))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(key);
    }

    private String keyOf(Frame frame) throws FrameException {
        boolean byDestination = client.version() == Version.V1_0 && frame.find(Headers.ID) == null;
        return frame.requireName(byDestination ? Headers.DESTINATION : Headers.ID);
    }

    /** A durable subscription with no client ID belongs to no connection, so it is shared. */
    private SubscriptionTerms termsOf(Frame frame, Address address) throws FrameException {
        long excludedOrigin = frame.get(NO_LOCAL) ? client.origin() : SubscriptionTerms.NO_ORIGIN;
        SubscriptionName durable = durableNameIn(frame);
        if (durable == null) {
            return SubscriptionTerms.plain(excludedOrigin);
        }
        if (!address.isTopic()) {
            throw new FrameException("A durable subscription is to a topic. A queue keeps its messages anyway.");
        }
        boolean shared = client.clientId().isEmpty();
        if (shared && frame.get(NO_LOCAL)) {
            throw new FrameException("A durable subscription with " + NO_LOCAL.name() + " needs a client-id.");
        }
        return new SubscriptionTerms(durable, true, shared, excludedOrigin);
    }

    private @Nullable SubscriptionName durableNameIn(Frame frame) {
        for (String header : DURABLE_NAMES) {
            String name = frame.find(header);
            if (name != null) {
                return new SubscriptionName(client.clientId(), name);
            }
        }
        return null;
    }
}
