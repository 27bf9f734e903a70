package io.ferrymq.protocol.link;

import io.ferrymq.protocol.message.EncodedMessage;

/** The largest message that a broker takes. */
public record SizeLimit(int maxMessageBytes) {

    public void check(EncodedMessage message) throws BrokerException {
        if (message.size() > maxMessageBytes) {
            throw new BrokerException(
                    BrokerException.Reason.LIMIT,
                    "The message has " + message.size() + " bytes, and the broker's maxMessageSize is "
                            + maxMessageBytes + ".");
        }
        if (message.hasOversizedHeaders()) {
            throw new BrokerException(
                    BrokerException.Reason.LIMIT,
                    "A message's headers and properties may have " + EncodedMessage.MAX_HEADER_BYTES
                            + " bytes. Put large values in its body.");
        }
    }
}
