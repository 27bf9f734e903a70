package io.ferrymq.container.clerks;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Works in the container's transaction, which each server gives a short timeout in its own way. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = HurriedClerk.QUEUE),
            @ActivationConfigProperty(propertyName = "maxSessions", propertyValue = "1"),
            @ActivationConfigProperty(propertyName = "redeliveryDelay", propertyValue = "0")
        })
public class HurriedClerk extends Clerk implements MessageListener {
    public static final String QUEUE = "hurried";

    @Override
    public void onMessage(Message message) {
        handle(message);
    }
}
