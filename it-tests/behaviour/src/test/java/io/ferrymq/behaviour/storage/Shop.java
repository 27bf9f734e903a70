package io.ferrymq.behaviour.storage;

import static io.ferrymq.behaviour.fixture.Texts.padded;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Branches;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.XAJMSContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/**
 * A data directory with a known history: a queue, two subscriptions and a prepared branch, over several segments. Two shops
 * whose names are equally long have the same layout.
 */
final class Shop {
    static final String QUEUE = "orders";
    static final List<String> SUBSCRIPTIONS = List.of("east", "west");

    private static final int STAGES = 4;
    private static final int ORDERS_IN_A_STAGE = 10;
    private static final int TEXT_LENGTH = 300;

    /** The files after each of the broker's runs. */
    final List<SortedMap<String, String>> history = new ArrayList<>();
    /** The texts that a queue or subscription has had, in order, counting the prepared branch as committed. */
    final Map<String, List<String>> sent = new TreeMap<>();
    /** Those that it should still have. */
    final Map<String, List<String>> waiting = new TreeMap<>();

    final Map<String, String> idsByText = new HashMap<>();

    private final String name;

    Shop(String name, Path root) throws Exception {
        this.name = name;
        Path directory = Directories.withSmallSegments(root.resolve(name));
        for (int stage = 0; stage < STAGES; stage++) {
            try (FerryConnectionFactory factory = factoryOn(directory);
                    JMSContext context = factory.createContext()) {
                trade(context, stage);
                if (stage == STAGES - 1) {
                    prepare(factory);
                }
                eventually(() -> assertThat(Directories.namesIn(directory)).satisfies(Shop::assertIndexedWithASpare));
            }
            history.add(Directories.read(directory));
        }
        assertThat(files()).containsKeys("0000000000.log", "0000000001.index", "0000000002.log");
    }

    static FerryConnectionFactory factoryOn(Path directory) {
        return new FerryConnectionFactory("embedded:" + directory);
    }

    /** Commits any prepared branch, and adds all that waits to the map, for as long as the broker runs. */
    static void receiveAll(Path directory, List<String> queues, Map<String, List<String>> received)
            throws JMSException, XAException {
        try (FerryConnectionFactory factory = factoryOn(directory);
                XAJMSContext manager = factory.createXAContext();
                JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            for (Xid branch : manager.getXAResource().recover(XAResource.TMSTARTRSCAN)) {
                manager.getXAResource().commit(branch, false);
            }
            for (String queue : queues) {
                receiveAll(context.createConsumer(context.createQueue(queue)), queue, received);
            }
            for (String subscription : SUBSCRIPTIONS) {
                receiveAll(subscribe(context, subscription), subscription, received);
            }
        }
    }

    /** Returns a copy of the files as they were in the end. */
    SortedMap<String, String> files() {
        return new TreeMap<>(history.get(STAGES - 1));
    }

    private static void assertIndexedWithASpare(List<? extends String> names) {
        long segments = names.stream().filter(file -> file.endsWith(".log")).count();
        assertThat(names.stream().filter(file -> file.endsWith(".index")).count())
                .isEqualTo(segments - 1);
        assertThat(names).anyMatch(file -> file.endsWith(".spare"));
    }

    private static void receiveAll(JMSConsumer consumer, String from, Map<String, List<String>> received)
            throws JMSException {
        List<String> texts = received.computeIfAbsent(from, unused -> new ArrayList<>());
        for (Message message = consumer.receiveNoWait(); message != null; message = consumer.receiveNoWait()) {
            texts.add(message.getBody(String.class));
        }
    }

    private static JMSConsumer subscribe(JMSContext context, String subscription) {
        return context.createSharedDurableConsumer(context.createTopic("prices"), subscription);
    }

    private void trade(JMSContext context, int stage) throws JMSException {
        SUBSCRIPTIONS.forEach(subscription -> subscribe(context, subscription).close());
        for (int i = 0; i < ORDERS_IN_A_STAGE; i++) {
            send(context, "order " + stage + i, List.of(QUEUE));
            if (i % 4 == 0) {
                send(context, "price " + stage + i, SUBSCRIPTIONS);
            }
        }
        try (JMSConsumer orders = context.createConsumer(context.createQueue(QUEUE));
                JMSConsumer east = subscribe(context, "east")) {
            assertThat(orders.receiveBodyNoWait(String.class))
                    .isEqualTo(waiting.get(QUEUE).remove(0));
            assertThat(east.receiveBodyNoWait(String.class))
                    .isEqualTo(waiting.get("east").remove(0));
        }
    }

    private void prepare(FerryConnectionFactory factory) throws XAException {
        try (XAJMSContext context = factory.createXAContext()) {
            Branches.prepare(context, new TestXid("sale"), () -> send(context, "order in doubt", List.of(QUEUE)));
        }
    }

    private void send(JMSContext context, String subject, List<String> receivers) throws JMSException {
        String text = padded(subject + " of " + name, TEXT_LENGTH);
        Message message = context.createTextMessage(text);
        context.createProducer()
                .send(receivers.contains(QUEUE) ? context.createQueue(QUEUE) : context.createTopic("prices"), message);
        idsByText.put(text, message.getJMSMessageID());
        for (String receiver : receivers) {
            sent.computeIfAbsent(receiver, unused -> new ArrayList<>()).add(text);
            waiting.computeIfAbsent(receiver, unused -> new ArrayList<>()).add(text);
        }
    }
}
