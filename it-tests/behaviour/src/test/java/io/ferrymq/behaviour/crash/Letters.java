package io.ferrymq.behaviour.crash;

import static io.ferrymq.behaviour.fixture.Texts.padded;
import static io.ferrymq.behaviour.fixture.Texts.textOf;

import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;

/** The messages of the {@link Load}, whose bodies follow from their ids and lengths. */
final class Letters {
    private static final String ID = "id";
    private static final String LENGTH = "length";

    private Letters() {}

    static void send(JMSContext context, Route route, String id, int length) {
        context.createProducer()
                .setDeliveryMode(route == Route.TICKS ? DeliveryMode.NON_PERSISTENT : DeliveryMode.PERSISTENT)
                .setProperty(ID, id)
                .setProperty(LENGTH, length)
                .send(route.destination(), padded(id, length));
    }

    static String checkedIdOf(Message message) throws JMSException {
        String id = message.getStringProperty(ID);
        if (!textOf(message).equals(padded(id, message.getIntProperty(LENGTH)))) {
            throw new IllegalStateException("The body of " + id + " is damaged");
        }
        return id;
    }
}
