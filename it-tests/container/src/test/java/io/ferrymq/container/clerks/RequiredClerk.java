package io.ferrymq.container.clerks;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Works in the container's transaction. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = RequiredClerk.QUEUE),
            @ActivationConfigProperty(propertyName = "maxSessions", propertyValue = "1"),
            @ActivationConfigProperty(propertyName = "redeliveryDelay", propertyValue = "0")
        })
public class RequiredClerk extends Clerk implements MessageListener {
    public static final String QUEUE = "required";

    @Override
    public void onMessage(Message message) {
        handle(message);
    }
}
