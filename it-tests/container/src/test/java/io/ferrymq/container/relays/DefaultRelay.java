package io.ferrymq.container.relays;

import io.ferrymq.container.app.Call;
import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Names no adapter and no factory, and relays through each of the platform's two defaults. */
@MessageDriven(
        activationConfig = @ActivationConfigProperty(propertyName = "destination", propertyValue = DefaultRelay.QUEUE))
public class DefaultRelay implements MessageListener {
    public static final String QUEUE = "unnamed";

    @Inject
    private JMSContext injected;

    @Resource(lookup = "java:comp/DefaultJMSConnectionFactory")
    private ConnectionFactory factory;

    @Override
    public void onMessage(Message message) {
        String label = Call.of(message).label();
        send(injected, "context " + label);
        try (JMSContext context = factory.createContext()) {
            send(context, "factory " + label);
        }
    }

    private static void send(JMSContext context, String text) {
        context.createProducer().send(context.createQueue(Relay.outputOf(QUEUE)), text);
    }
}
