package io.ferrymq.browser.outside;

import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConnectionFactoryDefinition;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.TextMessage;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Answers a text in capitals and bytes in reverse, with the request's colour, and notes each text that it gets. */
@JMSConnectionFactoryDefinition(name = "java:app/jms/ferry", resourceAdapter = "ferry")
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "resourceAdapter", propertyValue = "ferry"),
            @ActivationConfigProperty(propertyName = "destination", propertyValue = "mirror"),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Queue"),
            @ActivationConfigProperty(propertyName = "maxSessions", propertyValue = "1")
        })
public class Mirror implements MessageListener {
    /** The texts that asked for no answer. The server shares this class with the test. */
    public static final BlockingQueue<String> UNANSWERED = new LinkedBlockingQueue<>();

    @Resource(lookup = "java:app/jms/ferry")
    private ConnectionFactory factory;

    @Override
    public void onMessage(Message request) {
        try (JMSContext context = factory.createContext()) {
            if (request.getJMSReplyTo() == null) {
                UNANSWERED.add(request.getBody(String.class));
                return;
            }
            JMSProducer producer = context.createProducer()
                    .setJMSCorrelationID(request.getJMSCorrelationID())
                    .setProperty("colour", request.getStringProperty("colour"));
            if (request instanceof TextMessage text) {
                producer.send(request.getJMSReplyTo(), text.getText().toUpperCase(Locale.ROOT));
            } else {
                producer.send(request.getJMSReplyTo(), reversed(request.getBody(byte[].class)));
            }
        } catch (JMSException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] reversed(byte[] bytes) {
        byte[] reversed = new byte[bytes.length];
        for (int at = 0; at < bytes.length; at++) {
            reversed[bytes.length - 1 - at] = bytes[at];
        }
        return reversed;
    }
}
