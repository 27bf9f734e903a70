package io.ferrymq.benchmark.container.beans;

import io.ferrymq.benchmark.messages.Form;
import jakarta.ejb.EJBException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.sql.SQLException;
import java.util.function.Consumer;

/**
 * What the message-driven beans share: each does its work on a body, and then shows it to the running trial.
 *
 * <p>The beans are on the server's class path, so they see the same static fields as the thread that runs the benchmark,
 * which owns them.
 */
public abstract class Receiver implements MessageListener {
    private static volatile Consumer<byte[]> observer = body -> {
        throw new IllegalStateException("A message arrived before any trial");
    };

    private static volatile Form form = Form.BYTES;

    public static void observe(Form expected, Consumer<byte[]> trial) {
        form = expected;
        observer = trial;
    }

    @Override
    public void onMessage(Message message) {
        try {
            byte[] body = form.read(message);
            process(body);
            observer.accept(body);
        } catch (JMSException | SQLException e) {
            throw new EJBException(e);
        }
    }

    protected void process(byte[] body) throws JMSException, SQLException {}
}
