package io.ferrymq.container.relays;

import io.ferrymq.container.app.Patience;
import io.ferrymq.container.app.Post;
import io.ferrymq.container.server.Names;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** A {@link Relay} that then asks whether it may end its transaction, and waits for the answer. */
public class AskingRelay implements MessageListener {
    public static final String QUESTIONS = "questions";
    public static final String ANSWERS = "answers";

    @Override
    public void onMessage(Message message) {
        Relay.forward(message, Post.XA);
        Post aside = new Post(Names.UNTRANSACTED_FACTORY);
        aside.send(QUESTIONS, "May I?");
        Patience.await().until(() -> !aside.texts(ANSWERS).isEmpty());
    }
}
