package io.ferrymq.container.field;

import io.ferrymq.container.app.Post;
import io.ferrymq.container.relays.Relay;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.ObjectMessage;
import java.io.Serializable;

/** Publishes an object for each text on its topic, and passes on each object that it can read as its own class. */
public class Packer implements MessageListener {
    public static final String TOPIC = "packing";

    record Box(String text) implements Serializable {}

    @Override
    public void onMessage(Message message) {
        try (JMSContext context = Post.XA.createContext()) {
            if (message instanceof ObjectMessage packed) {
                Box box = (Box) packed.getObject();
                context.createProducer().send(context.createQueue(Relay.outputOf(TOPIC)), box.text());
            } else {
                context.createProducer().send(context.createTopic(TOPIC), new Box(Post.textOf(message)));
            }
        } catch (JMSException e) {
            throw new IllegalStateException(e);
        }
    }
}
