package io.ferrymq.container.relays;

import io.ferrymq.container.app.Post;
import io.ferrymq.container.server.Names;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Fails every attempt, and leaves word of each in the broker, where it outlives the application. */
public class FailingRelay implements MessageListener {

    @Override
    public void onMessage(Message message) {
        Relay.forward(message, new Post(Names.UNTRANSACTED_FACTORY));
        throw new IllegalArgumentException("Always fails.");
    }
}
