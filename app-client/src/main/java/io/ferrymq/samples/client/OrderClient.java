package io.ferrymq.samples.client;

import jakarta.annotation.Resource;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConnectionFactoryDefinition;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Queue;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Sends orders from outside the server, in one local transaction. The client container runs its own copy of the adapter,
 * which starts no broker and so must be given the server's address: here, by the system property {@code ferry.url}.
 */
@JMSConnectionFactoryDefinition(name = OrderClient.CONNECTION_FACTORY, resourceAdapter = "#ferry")
public final class OrderClient {
    static final String CONNECTION_FACTORY = "java:app/jms/orderClient";

    /** Static, because the container makes no instance of a main class. */
    @Resource(lookup = CONNECTION_FACTORY)
    private static ConnectionFactory factory;

    private OrderClient() {}

    public static void main(String[] arguments) {
        List<String> lines = Stream.of(arguments).skip(1).toList();
        if (lines.isEmpty() || !lines.stream().allMatch(line -> line.matches("\\w+=[0-9]{1,9}"))) {
            System.err.println("Give a customer and then PRODUCT=QUANTITY, as in: deckhand LIFE_RING=2 BRASS_BELL=1");
            System.exit(2);
        }
        try (JMSContext jms = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            Queue orders = jms.createQueue("orders");
            for (String line : lines) {
                jms.createProducer().send(orders, order(arguments[0], line.split("=", 2)));
            }
            jms.commit();
        } catch (JMSRuntimeException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
        System.out.println("Orders sent: " + lines.size());
        System.exit(0); // The container's own threads would keep the JVM running.
    }

    private static Map<String, Object> order(String customer, String[] line) {
        String id = UUID.randomUUID().toString();
        return Map.of("id", id, "customer", customer, "product", line[0], "quantity", Integer.parseInt(line[1]));
    }
}
