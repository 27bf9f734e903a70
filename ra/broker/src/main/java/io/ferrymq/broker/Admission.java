package io.ferrymq.broker;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.names.Names;
import io.ferrymq.broker.routing.Destinations;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.SizeLimit;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;

/** Checks each message that a link sends, whatever its client says that it has checked. Used within turns. */
record Admission(SizeLimit limit, Destinations destinations, Permissions permissions) {

    /** Lets a transaction's message through even if its temporary destination has gone; it is then dropped. */
    void check(EncodedMessage message, Address destination) throws BrokerException {
        limit.check(message);
        checkDestination(destination);
    }

    void checkPlainSend(EncodedMessage message, Address destination) throws BrokerException {
        destinations.checkExists(destination);
        check(message, destination);
    }

    /** A user needs no permission to send to their own temporary destinations. */
    void checkDestination(Address destination) throws BrokerException {
        Names.checkForSending(destination);
        if (!destination.isTemporary() || destinations.isAnothersTemporary(destination, permissions.user())) {
            permissions.check(Right.SEND, destination);
        }
    }
}
