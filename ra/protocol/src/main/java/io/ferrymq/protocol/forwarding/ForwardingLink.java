package io.ferrymq.protocol.forwarding;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.message.Address;

/**
 * A link that can be one end of a bridge's route; a second claim ends the first. A claim also ends any earlier one of that
 * route at this broker, on whichever link, so nothing that was sent for that one can take effect any more.
 *
 * <p>An end does not outlive its connection. Its {@code onReady} runs on any thread, and must neither block nor throw.
 */
public interface ForwardingLink extends Link {
    /** Makes a topic's durable subscription if need be, which is on disk when this returns. */
    RouteSource claimSource(RouteId route, Supply supply, Runnable onReady) throws BrokerException;

    /** Refuses unless this link may send to the destination, or to all that it matches if it is a pattern. */
    RouteTarget claimTarget(RouteId route, Address destination, Runnable onReady) throws BrokerException;
}
