package io.ferrymq.samples.plainjava;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.samples.Ferry;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.inject.Named;
import jakarta.jms.BytesMessage;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.QueueBrowser;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;

/** The server's side: it sends parcels, and looks at what waits for the two programs without taking any of it. */
@Named
@Stateless
public class Depot {
    private static final int MAX_ROWS = 20;

    @Resource(lookup = Ferry.CONNECTION_FACTORY)
    private ConnectionFactory factory;

    public record Waiting(String content, boolean redelivered) {}

    public void send(Parcel parcel) {
        try (JMSContext jms = factory.createContext()) {
            jms.createProducer().setJMSType("parcel").send(jms.createQueue("parcels"), parcel);
        }
    }

    public List<Waiting> browse(String queue) throws JMSException {
        var rows = new ArrayList<Waiting>();
        try (JMSContext jms = factory.createContext();
                QueueBrowser browser = jms.createBrowser(jms.createQueue(queue))) {
            Enumeration<?> messages = browser.getEnumeration();
            while (rows.size() < MAX_ROWS && messages.hasMoreElements()) {
                var message = (Message) messages.nextElement();
                rows.add(new Waiting(contentOf(message), message.getJMSRedelivered()));
            }
        }
        return rows;
    }

    /** Any program can send to a queue, and what it sent must not take the page down. */
    private static String contentOf(Message message) throws JMSException {
        if (message instanceof BytesMessage label && label.getBodyLength() > 0) {
            return new String(label.getBody(byte[].class), UTF_8);
        }
        try {
            Parcel parcel = message.getBody(Parcel.class);
            return parcel == null ? "(Empty)" : parcel.destination();
        } catch (MessageFormatException e) {
            return "(Neither a parcel nor a label)";
        }
    }
}
