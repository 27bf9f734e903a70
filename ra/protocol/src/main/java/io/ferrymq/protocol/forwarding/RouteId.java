package io.ferrymq.protocol.forwarding;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.Values;
import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * Tells a route from all others, at both of its ends and across restarts.
 *
 * @param bridge the name of its bridge, for operators; a long one is cut short
 */
public record RouteId(UUID id, String bridge) {
    private static final int MOST_CHARACTERS = 48;

    public RouteId {
        bridge = bridge.substring(0, Math.min(bridge.length(), MOST_CHARACTERS)).replaceAll("[^\\p{L}\\p{N}_.-]", "_");
    }

    /**
     * Returns the identity of one of a broker's routes.
     *
     * @param site see {@link RouteEnd#site}
     * @param route differs for each of that broker's routes
     */
    public static RouteId of(UUID site, String bridge, String route) {
        return new RouteId(UUID.nameUUIDFromBytes((site + " " + route).getBytes(UTF_8)), bridge);
    }

    public static RouteId read(ByteBuffer in) {
        return new RouteId(Values.readUuid(in), Values.readString(in));
    }

    public void write(ByteWriter out) {
        out.putUuid(id).putString(bridge);
    }
}
