package io.ferrymq.broker.transaction;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;

/** Decides whether a link may send a message. */
public interface MessageCheck {
    void check(EncodedMessage message, Address destination) throws BrokerException;
}
