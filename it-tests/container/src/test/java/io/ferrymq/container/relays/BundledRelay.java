package io.ferrymq.container.relays;

import io.ferrymq.container.app.Post;
import io.ferrymq.container.server.Names;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.JMSConnectionFactoryDefinition;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Relays through the adapter inside its own application, and defines all that it needs. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "java:app/jms/bundled")
        })
@JMSDestinationDefinition(
        name = "java:app/jms/bundled",
        interfaceName = "jakarta.jms.Queue",
        className = Names.QUEUE_CLASS,
        destinationName = "bundled",
        properties = "name=bundled",
        resourceAdapter = Names.ADAPTER_INSIDE)
@JMSConnectionFactoryDefinition(
        name = BundledRelay.FACTORY,
        className = Names.FACTORY_CLASS,
        resourceAdapter = Names.ADAPTER_INSIDE)
public class BundledRelay implements MessageListener {
    public static final String FACTORY = "java:app/jms/bundledFactory";

    @Override
    public void onMessage(Message message) {
        Relay.forward(message, new Post(FACTORY));
    }
}
