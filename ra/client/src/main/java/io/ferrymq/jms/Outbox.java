package io.ferrymq.jms;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.jms.destination.Destinations;
import io.ferrymq.jms.message.Messages;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import jakarta.jms.CompletionListener;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import org.jspecify.annotations.Nullable;

/** The sending half of a session. Used by the session's thread. */
final class Outbox {
    final Completions completions = new Completions();

    private final FerryConnection connection;
    private final Settlement settlement;

    Outbox(FerryConnection connection, Settlement settlement) {
        this.connection = connection;
        this.settlement = settlement;
    }

    Address check(@Nullable Destination destination) throws JMSException {
        Address address = Destinations.addressOf(destination);
        Errors.runChecked(() -> connection.host().channel().checkDestination(address));
        return address;
    }

    /** Waits for the broker's confirmation, unless there is a listener to tell of it. */
    void send(Destination destination, Message message, SendOptions options, @Nullable CompletionListener listener)
            throws JMSException {
        if (listener != null) {
            connection.checkAllowed("an asynchronous send");
        }
        connection.host().joinTransaction();
        Channel channel = connection.host().channel();
        Envelope envelope = options.envelope(
                channel.newMessageId(), connection.identity().origin(), check(destination), System.currentTimeMillis());
        EncodedMessage encoded = Messages.encodeForSend(message, envelope, destination);
        try {
            channel.link().sizeLimit().check(encoded);
            Confirmation confirmation = settlement.send(encoded, listener != null);
            if (listener == null) {
                confirmation.await();
            } else {
                completions.add(confirmation, message, listener);
            }
        } catch (BrokerException e) {
            throw Errors.translate(e);
        }
    }
}
