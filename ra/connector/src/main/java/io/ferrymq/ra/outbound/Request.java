package io.ferrymq.ra.outbound;

import io.ferrymq.jms.Domain;
import io.ferrymq.protocol.link.Credentials;
import jakarta.resource.spi.ConnectionRequestInfo;

/** What an application asked a connection factory for. */
record Request(Domain domain, Credentials credentials) implements ConnectionRequestInfo {}
