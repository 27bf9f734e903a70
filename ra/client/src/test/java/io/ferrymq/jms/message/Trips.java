package io.ferrymq.jms.message;

import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.UUID;

/** Sends and receives messages with no broker between. */
final class Trips {
    static final FerryQueue ORDERS = new FerryQueue("orders");
    static final ObjectPolicy NO_TRUST = new ObjectPolicy(TrustedPackages.NONE);

    private Trips() {}

    static Envelope envelope(long id) {
        return new Envelope(new UUID(0, id), 7, Address.queue("orders"), false, 8, 1000, 3000, 2000);
    }

    static EncodedMessage send(Message message) throws JMSException {
        return Messages.encodeForSend(message, envelope(1), ORDERS);
    }

    static Message receive(EncodedMessage encoded) {
        return Messages.received(encoded, 1, NO_TRUST, null);
    }

    static Message receive(BodyType type, byte[] body) {
        return receive(EncodedMessage.encode(envelope(1), Labels.NONE, Map.of(), type, ByteBuffer.wrap(body)));
    }

    @SuppressWarnings("unchecked") // A message arrives as the type that was sent.
    static <M extends Message> M roundTrip(M message) throws JMSException {
        return (M) receive(send(message));
    }

    /** Returns a message that can be reached through its standard interface alone, as another provider's can. */
    static <M extends Message> M foreign(Class<M> type, M behind) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    try {
                        return method.invoke(behind, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
