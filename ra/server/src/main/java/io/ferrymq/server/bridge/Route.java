package io.ferrymq.server.bridge;

import static io.ferrymq.broker.embedded.BridgeProvider.PREFIX;

import io.ferrymq.broker.names.NamePattern;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.forwarding.RouteId;
import io.ferrymq.protocol.forwarding.Supply;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.support.Text;
import java.util.Locale;
import java.util.UUID;

/**
 * One queue or topic that a bridge forwards, in one direction. No other route of the bridge has the same direction and
 * source, so those identify it across restarts.
 *
 * @param source a queue, a topic or a pattern of topics; it is local for a push, and at the far end for a pull
 * @param target of the source's kind, and equal to the source unless the route gives another name, which a pattern cannot
 * @param selector empty for all messages
 */
public record Route(String bridge, Direction direction, Address source, Address target, String selector) {
    /** Seen from the broker that has the bridge. */
    public enum Direction {
        PUSH,
        PULL;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public boolean isPush() {
        return direction == Direction.PUSH;
    }

    /** Returns its source or its target, whichever is in this broker. */
    public Address localEnd() {
        return isPush() ? source : target;
    }

    public boolean hasPattern() {
        return NamePattern.hasWildcards(source.name());
    }

    /** If not, each message keeps its own destination, as it must where the source is a pattern. */
    public boolean renames() {
        return !source.equals(target);
    }

    /** Names the durable subscription of a pushed topic, which is in this broker. */
    public SubscriptionName localSubscription() {
        return new SubscriptionName(source.name(), PREFIX + bridge);
    }

    /** Returns what it takes from its source. Many brokers may pull from one, so a pull's subscription says which. */
    public Supply supply(UUID localSite) {
        SubscriptionName subscription = isPush()
                ? localSubscription()
                : new SubscriptionName(source.name() + " for " + localSite, PREFIX + bridge);
        return new Supply(source, selector, subscription);
    }

    /** Returns what tells it from the routes of all other brokers too. */
    public RouteId idAt(UUID localSite) {
        return RouteId.of(localSite, bridge, id());
    }

    /** Returns {@code hq push queue:orders}, which stays the same across restarts. */
    public String id() {
        return bridge + " " + direction.word() + " " + written(source);
    }

    /** Returns the selector as listings have it. */
    String shownSelector() {
        return Text.oneLine(selector, BacklogInfo.MOST_SELECTOR_CHARACTERS);
    }

    /** Returns a destination as the broker's file has it. */
    static String written(Address destination) {
        return (destination.isTopic() ? "topic:" : "queue:") + destination.name();
    }
}
