package io.ferrymq.container.app;

import io.ferrymq.container.server.Names;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import jakarta.jms.QueueBrowser;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** Sends to and looks into destinations by their names in the broker. It keeps nothing of an adapter between calls. */
public record Post(String factoryName) {
    public static final Post XA = new Post(Names.XA_FACTORY);

    private static final String RESOURCE_PREFIX = System.getProperty(Names.RESOURCE_PREFIX_PROPERTY, "");

    public static List<String> numbered(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toList();
    }

    public void send(String queue, String... texts) {
        send(queue, List.of(texts), Map.of());
    }

    public void send(String queue, List<String> texts, Map<String, ?> properties) {
        send(context -> context.createQueue(queue), texts, properties);
    }

    public void publish(String topic, List<String> texts, Map<String, ?> properties) {
        send(context -> context.createTopic(topic), texts, properties);
    }

    public List<Message> browse(String queue) {
        try (JMSContext context = createContext();
                QueueBrowser browser = context.createBrowser(context.createQueue(queue))) {
            List<Message> messages = new ArrayList<>();
            for (Enumeration<?> all = browser.getEnumeration(); all.hasMoreElements(); ) {
                messages.add((Message) all.nextElement());
            }
            return messages;
        } catch (JMSException e) {
            throw new IllegalStateException(e);
        }
    }

    public List<String> texts(String queue) {
        return browse(queue).stream().map(Post::textOf).toList();
    }

    public Message awaitOne(String queue) {
        return Patience.await()
                .until(() -> browse(queue), messages -> messages.size() == 1)
                .get(0);
    }

    public JMSContext createContext() {
        return lookUp(factoryName, ConnectionFactory.class).createContext();
    }

    /** Returns the body as a string, whatever its class. */
    public static String textOf(Message message) {
        try {
            return message.getBody(Object.class).toString();
        } catch (JMSException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    public static <T> T lookUp(String name, Class<T> type) {
        try {
            return type.cast(InitialContext.doLookup(name.startsWith("java:") ? name : RESOURCE_PREFIX + name));
        } catch (NamingException e) {
            throw new IllegalStateException(e);
        }
    }

    private void send(Function<JMSContext, Destination> destination, List<String> texts, Map<String, ?> properties) {
        try (JMSContext context = createContext()) {
            JMSProducer producer = context.createProducer();
            properties.forEach(producer::setProperty);
            texts.forEach(text -> producer.send(destination.apply(context), text));
        }
    }
}
