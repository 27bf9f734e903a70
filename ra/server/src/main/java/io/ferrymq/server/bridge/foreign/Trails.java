package io.ferrymq.server.bridge.foreign;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.broker.forwarding.Marks;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.server.bridge.Route;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a topic's message from going back to where it has been, by the same marks as between Ferry brokers. At the other
 * provider its trail is a property, and here it is not, so that no application passes it on to a new message.
 */
final class Trails {
    static final String PROPERTY = "JMS_FerryTrail";

    private static final Pattern FORM = Pattern.compile("\\p{XDigit}{1,16}+(?:,\\p{XDigit}{1,16}+){0,999}+");

    private final Route route;
    private final UUID sourceSite;
    private final UUID targetSite;

    Trails(Route route, UUID localSite) {
        this.route = route;
        UUID farSite = UUID.nameUUIDFromBytes((localSite + " " + route.bridge()).getBytes(UTF_8));
        sourceSite = route.isPush() ? localSite : farSite;
        targetSite = route.isPush() ? farSite : localSite;
    }

    boolean hasBeenAtTarget(Envelope envelope) {
        return route.source().isTopic()
                && envelope.trail().contains(Marks.of(targetSite, endOf(envelope, route.target())));
    }

    Envelope forwarded(Envelope envelope) {
        return envelope.forwardedTo(
                endOf(envelope, route.target()), Marks.of(sourceSite, endOf(envelope, route.source())));
    }

    static String write(List<Long> trail) {
        return trail.stream().map(Long::toHexString).collect(Collectors.joining(","));
    }

    /** Reads what no bridge wrote as no trail. */
    static List<Long> read(@Nullable Object property) {
        if (!(property instanceof String text) || !FORM.matcher(text).matches()) {
            return List.of();
        }
        return Stream.of(text.split(","))
                .map(mark -> Long.parseUnsignedLong(mark, 16))
                .toList();
    }

    private Address endOf(Envelope envelope, Address end) {
        return route.hasPattern() ? envelope.destination() : end;
    }
}
