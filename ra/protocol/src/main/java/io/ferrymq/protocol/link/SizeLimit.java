package io.ferrymq.protocol.link;

import io.ferrymq.protocol.message.EncodedMessage;

/** The largest message that a broker takes. */
public record SizeLimit(int maxMessageBytes) {
    /** The broker reads headers and properties to select, and must be able to do so quickly. */
    private static final int MAX_HEADER_BYTES = 1 << 20;

    public void check(EncodedMessage message) throws BrokerException {
        if (message.size() > maxMessageBytes) {
            throw new BrokerException(
                    BrokerException.Reason.LIMIT,
                    "The message has " + message.size() + " bytes, and the broker's maxMessageSize is "
                            + maxMessageBytes + ".");
        }
        if (message.size() > MAX_HEADER_BYTES && message.size() - message.body().remaining() > MAX_HEADER_BYTES) {
            throw new BrokerException(
                    BrokerException.Reason.LIMIT,
                    "A message's headers and properties may have " + MAX_HEADER_BYTES
                            + " bytes. Put large values in its body.");
        }
    }
}
