package io.ferrymq.jms.destination;

import io.ferrymq.protocol.message.Address;
import jakarta.jms.JMSException;

/** The connection that made a temporary destination. */
public interface TemporaryOwner {
    void delete(Address address) throws JMSException;
}
