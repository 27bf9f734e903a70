package io.ferrymq.ra.access;

import io.ferrymq.protocol.link.BrokerUrl;
import jakarta.resource.ResourceException;

/** A connection factory that a bean can name in {@code connectionFactoryLookup}. */
public interface BrokerSource {

    /** Returns the broker that the factory connects to, with the factory's client settings. */
    BrokerUrl brokerUrl() throws ResourceException;
}
