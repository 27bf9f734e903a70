package io.ferrymq.container.relays;

import io.ferrymq.container.clerks.Clerk;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** A clerk with a queue of its own, for the tests that cut its connection. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = CutClerk.QUEUE),
            @ActivationConfigProperty(propertyName = "maxSessions", propertyValue = "1"),
            @ActivationConfigProperty(propertyName = "redeliveryDelay", propertyValue = "0")
        })
public class CutClerk extends Clerk implements MessageListener {
    public static final String QUEUE = "cut";

    @Override
    public void onMessage(Message message) {
        handle(message);
    }
}
