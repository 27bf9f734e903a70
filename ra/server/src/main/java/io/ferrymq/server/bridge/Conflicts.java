package io.ferrymq.server.bridge;

import static io.ferrymq.broker.embedded.BridgeProvider.PREFIX;

import io.ferrymq.broker.names.NamePattern;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Refuses routes that are each sound, but that together would double, split or circle messages. */
final class Conflicts {
    /** Each has a thread and a connection. */
    private static final int MOST_ROUTES = 256;

    private static final String HERE = "";

    /** A destination in one broker. */
    private record End(String place, Address address) {}

    private record Hop(Route route, BridgeKind kind, End from, End to) {
        @Override
        public String toString() {
            return Text.quote(Route.written(route.source())) + " in " + PREFIX + route.bridge() + "."
                    + route.direction().word();
        }
    }

    private Conflicts() {}

    static void check(List<DeclaredBridge> bridges) {
        List<Hop> hops = bridges.stream()
                .flatMap(bridge -> bridge.config().routes().stream().map(route -> hopOf(route, bridge)))
                .toList();
        if (hops.size() > MOST_ROUTES) {
            throw new SettingException("the bridges have " + hops.size() + " routes, and " + MOST_ROUTES
                    + " are allowed. Use patterns for topics, or declare each bridge at its other end.");
        }
        List<Hop> earlier = new ArrayList<>();
        for (Hop hop : hops) {
            earlier.forEach(other -> checkPair(other, hop));
            if (!hop.route.source().isTopic()) {
                checkNoWayBack(hop, earlier);
            }
            earlier.add(hop);
        }
    }

    private static Hop hopOf(Route route, DeclaredBridge bridge) {
        String farPlace = bridge.place();
        return new Hop(
                route,
                bridge.kind(),
                new End(route.isPush() ? HERE : farPlace, route.source()),
                new End(route.isPush() ? farPlace : HERE, route.target()));
    }

    private static void checkPair(Hop one, Hop other) {
        if (one.route.id().equals(other.route.id())) {
            throw new SettingException(one + " is there twice. Give it once, with one selector if it needs any.");
        }
        // Two selectors are trusted to keep their messages apart.
        if (!one.route.selector().isEmpty() && !other.route.selector().isEmpty()) {
            return;
        }
        if (one.from.equals(other.from) && !one.route.source().isTopic()) {
            throw new SettingException(one + " and " + other + " would each get only some of the queue's messages."
                    + " Give both a selector, or use a topic if both are to get all.");
        }
        if (shareTopics(one.from, other.from) && shareTopics(one.to, other.to)) {
            throw new SettingException(one + " and " + other + " overlap, so some messages would arrive twice."
                    + " Leave one out, or give both a selector.");
        }
        if (!one.kind.recognizesFarEnd()
                && !one.route.bridge().equals(other.route.bridge())
                && shareTopics(one.to, other.from)
                && shareTopics(one.from, other.to)) {
            throw new SettingException(one + " and " + other + " would send each message back where it came from."
                    + " Give both routes to one bridge.");
        }
    }

    private static void checkNoWayBack(Hop hop, List<Hop> others) {
        Set<End> reached = new HashSet<>(Set.of(hop.to));
        Deque<End> unexplored = new ArrayDeque<>(reached);
        for (End end = unexplored.poll(); end != null; end = unexplored.poll()) {
            for (Hop next : others) {
                if (next.from.equals(end) && next.to.equals(hop.from)) {
                    throw new SettingException(next + " and " + hop + " would send messages round in a circle."
                            + " Use a queue for each direction, or a topic.");
                }
                if (next.from.equals(end) && reached.add(next.to)) {
                    unexplored.add(next.to);
                }
            }
        }
    }

    private static boolean shareTopics(End one, End other) {
        return one.place.equals(other.place)
                && one.address.isTopic()
                && other.address.isTopic()
                && NamePattern.of(one.address.name()).overlaps(NamePattern.of(other.address.name()));
    }
}
