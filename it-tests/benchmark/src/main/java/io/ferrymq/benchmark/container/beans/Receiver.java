package io.ferrymq.benchmark.container.beans;

import jakarta.ejb.EJBException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.sql.SQLException;
import java.util.function.Consumer;

/**
 * What the message-driven beans share: each does its work on a body, and then shows it to the running trial.
 *
 * <p>The beans are on the server's class path, so they see the same static field as the thread that runs the benchmark,
 * which owns it.
 */
public abstract class Receiver implements MessageListener {
    private static volatile Consumer<byte[]> observer = body -> {
        throw new IllegalStateException("A message arrived before any trial");
    };

    public static void observe(Consumer<byte[]> trial) {
        observer = trial;
    }

    @Override
    public void onMessage(Message message) {
        try {
            byte[] body = Messaging.bodyOf(message);
            process(body);
            observer.accept(body);
        } catch (JMSException | SQLException e) {
            throw new EJBException(e);
        }
    }

    protected void process(byte[] body) throws JMSException, SQLException {}
}
