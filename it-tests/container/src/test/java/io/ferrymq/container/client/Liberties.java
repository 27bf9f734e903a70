package io.ferrymq.container.client;

import static java.util.concurrent.TimeUnit.SECONDS;

import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.concurrent.CompletableFuture;
import javax.naming.InitialContext;

/**
 * An application client that does what a bean may not, and prints what came of it. Its arguments name a factory with a
 * {@code url} and one without.
 */
public final class Liberties {
    private static final int PATIENCE_SECONDS = 30;

    private Liberties() {}

    public static void main(String[] arguments) {
        try {
            ConnectionFactory factory = InitialContext.doLookup(arguments[0]);
            steerAConnection(factory);
            listenAndSendAsynchronously(factory);
            settle(factory);
            connectWithoutUrl(InitialContext.doLookup(arguments[1]));
            System.exit(0);
        } catch (Exception e) {
            e.printStackTrace();
            System.exit(1);
        }
    }

    private static void steerAConnection(ConnectionFactory factory) throws JMSException {
        try (Connection connection = factory.createConnection()) {
            connection.setClientID("outside");
            connection.setExceptionListener(Throwable::printStackTrace);
            connection.createSession();
            Session second = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
            connection.start();
            connection.stop();
            System.out.println("Client " + connection.getClientID() + " has a second session in mode "
                    + second.getAcknowledgeMode());
        }
    }

    private static void listenAndSendAsynchronously(ConnectionFactory factory) throws Exception {
        var heard = new CompletableFuture<Message>();
        var sent = new CompletableFuture<Message>();
        try (JMSContext sender = factory.createContext();
                JMSContext listener = sender.createContext(JMSContext.AUTO_ACKNOWLEDGE)) {
            Queue queue = sender.createQueue("heard");
            listener.createConsumer(queue).setMessageListener(heard::complete);
            sender.createProducer().setAsync(new Completing(sent)).send(queue, "hello");
            sent.get(PATIENCE_SECONDS, SECONDS);
            System.out.println(
                    "A listener heard " + heard.get(PATIENCE_SECONDS, SECONDS).getBody(String.class));
        }
    }

    private static void settle(ConnectionFactory factory) throws JMSException {
        try (JMSContext transacted = factory.createContext(JMSContext.SESSION_TRANSACTED);
                JMSContext manual = factory.createContext(JMSContext.CLIENT_ACKNOWLEDGE)) {
            Queue queue = transacted.createQueue("settled");
            transacted.createProducer().send(queue, "rolled back");
            transacted.rollback();
            transacted.createProducer().send(queue, "committed");
            transacted.commit();

            JMSConsumer consumer = manual.createConsumer(queue);
            consumer.receive(SECONDS.toMillis(PATIENCE_SECONDS));
            manual.recover();
            Message again = consumer.receive(SECONDS.toMillis(PATIENCE_SECONDS));
            again.acknowledge();
            System.out.println(
                    "Delivery " + again.getIntProperty("JMSXDeliveryCount") + " of " + again.getBody(String.class));
        }
    }

    private static void connectWithoutUrl(ConnectionFactory factory) {
        try {
            factory.createConnection().close();
        } catch (JMSException e) {
            System.out.println("Refused: " + e.getMessage());
        }
    }

    private record Completing(CompletableFuture<Message> outcome) implements CompletionListener {
        @Override
        public void onCompletion(Message message) {
            outcome.complete(message);
        }

        @Override
        public void onException(Message message, Exception failure) {
            outcome.completeExceptionally(failure);
        }
    }
}
