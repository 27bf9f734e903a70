package io.ferrymq.container.signon;

import io.ferrymq.container.server.Names;
import jakarta.annotation.Resource;
import jakarta.annotation.Resource.AuthenticationType;
import jakarta.ejb.Stateless;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;

/** Sends through one pool, with each kind of sign-on. */
@Stateless
public class Signer {
    @Resource(name = "byContainer", authenticationType = AuthenticationType.CONTAINER)
    private ConnectionFactory byContainer;

    @Resource(name = "byApplication", lookup = Names.XA_FACTORY, authenticationType = AuthenticationType.APPLICATION)
    private ConnectionFactory byApplication;

    public void sendAsTheContainerSays(String queue, String text) {
        send(byContainer.createContext(), queue, text);
    }

    public void sendAs(String user, String password, String queue, String text) {
        send(byApplication.createContext(user, password), queue, text);
    }

    private static void send(JMSContext context, String queue, String text) {
        try (context) {
            context.createProducer().send(context.createQueue(queue), text);
        }
    }
}
