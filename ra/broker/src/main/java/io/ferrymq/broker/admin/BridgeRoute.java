package io.ferrymq.broker.admin;

import io.ferrymq.protocol.admin.RouteInfo;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;

/** A route of a bridge, as operators see it. It is asked between turns. Thread-safe. */
public interface BridgeRoute {
    /** Returns its queue, topic or pattern in this broker, which a user must be allowed to observe. */
    Address localEnd();

    boolean isDown();

    RouteInfo describe() throws BrokerException;
}
