package io.ferrymq.protocol.forwarding;

import io.ferrymq.protocol.link.BrokerException;
import java.util.UUID;

/** A broker's part in a route. One thread uses it at a time. */
public interface RouteEnd {
    /** Identifies the broker to bridges. Unlike its store's id, this stays the same after a restore or a salvage. */
    UUID site();

    /** Throws if this end is known to have stopped working. */
    void check() throws BrokerException;
}
