package io.ferrymq.protocol.admin;

import io.ferrymq.protocol.message.Address;
import org.jspecify.annotations.Nullable;

/**
 * One queue or topic that a bridge forwards, in one direction.
 *
 * @param farEnd where the other broker is
 * @param direction {@code push} from this broker, or {@code pull} to it
 * @param selector empty for all messages
 * @param since when it entered this state
 * @param lastError empty if it has not failed since the broker started
 * @param forwarded since the broker started
 * @param backlog where a push's messages wait; null for a pull, whose messages wait at the far end
 */
public record RouteInfo(
        String bridge,
        String farEnd,
        String direction,
        Address source,
        Address target,
        String selector,
        State state,
        long since,
        String lastError,
        long lastErrorAt,
        long forwarded,
        @MayBeAbsent @Nullable BacklogInfo backlog) {
    /** A route begins in the first, and then goes between the other two. */
    public enum State {
        CONNECTING,
        /** It is connected, whether or not there is anything to forward. */
        UP,
        /** It has failed, or its target keeps refusing it. It keeps trying. */
        DOWN
    }
}
