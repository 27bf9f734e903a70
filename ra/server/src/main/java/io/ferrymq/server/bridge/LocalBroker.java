package io.ferrymq.server.bridge;

import io.ferrymq.broker.Broker;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
import java.nio.file.Path;

/** The broker that has a bridge, as that bridge sees it. */
public record LocalBroker(Broker broker, Path dataDirectory, String bridge) {
    /** Opens a link with every right, which operators see under the bridge's name. */
    public Link connect() throws BrokerException {
        return broker.connectFromWithin("bridge " + bridge);
    }
}
