package io.ferrymq.behaviour.storage;

import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Branches;
import io.ferrymq.behaviour.fixture.DirectLinks;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.behaviour.network.Parts;
import io.ferrymq.broker.access.PasswordHash;
import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.access.User;
import io.ferrymq.broker.access.UserFile;
import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.broker.names.NamePattern;
import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.jms.destination.FerryTopic;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BranchInfo;
import io.ferrymq.protocol.admin.TopicInfo;
import io.ferrymq.protocol.admin.Window;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.IdempotencyKey;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.server.Listener;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import jakarta.jms.XAJMSContext;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * Makes a data directory that holds every kind of record, and knows what a client must find in it. The specimens of earlier
 * releases are held to the same checks, so those may be added to but never changed.
 */
final class Specimen {
    private static final Queue TYPES = new FerryQueue("types");
    private static final Queue TIMES = new FerryQueue("times");
    private static final Queue FILLER = new FerryQueue("filler");
    private static final Queue FAILED = new FerryQueue("failed");
    private static final Queue IN_DOUBT = new FerryQueue("in.doubt");
    private static final Queue REMOTE = new FerryQueue("größe");
    private static final Topic PRICES = new FerryTopic("prices.eu");

    static final String LOG_IN = "?user=shop&password=secret";
    private static final TestXid BRANCH = new TestXid("sale");
    private static final TestXid KEYED_BRANCH = new TestXid("keyed");
    private static final Queue KEYED = new FerryQueue("keyed");
    private static final String ROUTE = "old pull queue:orders";
    private static final String DECIDED = "1:0a:0b";
    private static final long MILLENNIUM_MILLIS = Duration.ofDays(365_000).toMillis();
    private static final List<String> FILLING = Texts.numbered(3, 1200);
    private static final List<Object> VALUES =
            Arrays.asList(null, true, (byte) -2, (short) -3, 'é', -5, -6L, 7.5f, 8.5, "nine €", new byte[] {1, 0});

    private Specimen() {}

    /** Returns the files as a crash leaves them, after an earlier crash. */
    static SortedMap<String, String> make(Path scratch) throws Exception {
        Path first = Directories.withSmallSegments(scratch.resolve("first"));
        Map<Right, List<NamePattern>> rights =
                Map.of(Right.SEND, Permissions.parse("#"), Right.CONSUME, Permissions.parse("#"));
        Map<Right, List<NamePattern>> operatorsRights =
                Map.of(Right.SEND, Permissions.parse("#"), Right.ADMINISTER, Permissions.parse("#"));
        PasswordHash password = PasswordHash.of("secret");
        UserFile.of("", first)
                .write(List.of(
                        new User(password, new Permissions("shop", rights)),
                        new User(password, new Permissions("operator", operatorsRights))));
        Path second = scratch.resolve("second");
        try (FerryConnectionFactory factory = factoryOn(first)) {
            try (JMSContext context = factory.createContext()) {
                sendEveryType(context);
                sendAtEveryTime(context);
                Texts.send(context.createProducer(), FILLER, FILLING);
            }
            publish(factory);
            RouteSpecimen.make(first);
            failTwice(factory);
            prepare(factory);
            decide(first);
            useKeys(factory);
            eventually(() -> assertThat(Directories.namesIn(first)).contains("0000000000.index"));
            Directories.write(filesOfTheRunning(first), second);
        }
        try (EmbeddedBroker broker = EmbeddedBroker.start(second, Settings.NONE.with(BrokerUrl.LISTEN, "127.0.0.1:0"));
                FerryConnectionFactory remote = new FerryConnectionFactory(
                        broker.extension(Listener.class).orElseThrow().url() + LOG_IN);
                JMSContext context = remote.createContext()) {
            broker.broker().commitLog(ROUTE).write(new byte[] {1, 2, 3});
            Texts.send(context, REMOTE, "over TCP");
            return filesOfTheRunning(second);
        }
    }

    static void assertFoundIn(Path directory) throws Exception {
        try (FerryConnectionFactory factory = factoryOn(directory);
                JMSContext context = factory.createContext()) {
            assertThatThrownBy(Shop.factoryOn(directory)::createContext)
                    .isInstanceOf(JMSSecurityRuntimeException.class);
            assertEveryType(context.createConsumer(TYPES));
            assertEveryTime(context.createConsumer(TIMES));
            assertThat(textsIn(context.createConsumer(FILLER))).isEqualTo(FILLING);
            assertThat(Texts.counted(context.createConsumer(FAILED).receiveNoWait()))
                    .isEqualTo("failed twice#3");
            assertThat(Texts.counted(context.createConsumer(REMOTE).receiveNoWait()))
                    .isEqualTo("over TCP#2");
            assertPreparedAndPublished(factory, context);
        }
    }

    /** From format 2 on. */
    static void assertDecisionsFoundIn(Path directory) throws BrokerException {
        try (EmbeddedBroker broker = EmbeddedBroker.start(directory, Settings.NONE)) {
            assertThat(broker.broker().commitLog(ROUTE).read()).containsExactly(1, 2, 3);
        }
        try (Link link = operatorsLink(directory)) {
            Administration operator = Administration.of(link);
            assertThat(operator.topics(new Window("news", 0, 1)).rows())
                    .containsExactly(new TopicInfo("news", true, 0, 0, 0));
            assertThat(operator.backlog(BacklogId.queue("held")).paused()).isTrue();
            assertThat(operator.branches(new Window(DECIDED, 0, 1)).rows())
                    .singleElement()
                    .satisfies(branch -> {
                        assertThat(branch.state()).isEqualTo(BranchInfo.State.HEURISTICALLY_ROLLED_BACK);
                        assertThat(branch.user()).isEqualTo("operator");
                        assertThat(branch.destinations()).containsExactly("queue held");
                    });
        }
    }

    /** From format 2 on. It comes before the other checks, whose brokers would find the keys too old. */
    static void assertKeysFoundIn(Path directory) throws Exception {
        try (var factory = new FerryConnectionFactory("embedded:" + directory + LOG_IN + "&idempotencyWindow=36500d");
                JMSContext context = factory.createContext();
                XAJMSContext manager = factory.createXAContext()) {
            sendWithKey(context, "used");
            sendWithKey(context, "held");
            context.createProducer()
                    .setProperty(IdempotencyKey.PROPERTY, "bare")
                    .send(KEYED, context.createMessage());
            manager.getXAResource().commit(KEYED_BRANCH, false);
            assertThat(textsIn(context.createConsumer(KEYED))).containsExactly("held");
        }
    }

    private static void useKeys(FerryConnectionFactory factory) throws Exception {
        try (JMSContext plain = factory.createContext();
                XAJMSContext context = factory.createXAContext()) {
            sendWithKey(plain, "used");
            plain.createProducer().setProperty(IdempotencyKey.PROPERTY, "bare").send(KEYED, plain.createMessage());
            JMSConsumer consumer = plain.createConsumer(KEYED);
            Texts.next(consumer);
            Texts.next(consumer);
            Branches.prepare(context, KEYED_BRANCH, () -> sendWithKey(context, "held"));
        }
    }

    private static void sendWithKey(JMSContext context, String text) {
        context.createProducer().setProperty(IdempotencyKey.PROPERTY, text).send(KEYED, text);
    }

    private static void decide(Path directory) throws BrokerException {
        try (Link link = operatorsLink(directory)) {
            Administration operator = Administration.of(link);
            Address held = Address.queue("held");
            operator.create(Address.topic("news"));
            operator.create(held);
            operator.pause(BacklogId.queue(held.name()));
            EncodedMessage message = Parts.messageTo(held, Map.of(), BodyType.NONE, new byte[0]);
            link.prepare(BranchId.parse(DECIDED), UnitOfWork.sending(message)).await();
            operator.decide(DECIDED, false);
        }
    }

    private static Link operatorsLink(Path directory) throws BrokerException {
        return DirectLinks.open("embedded:" + directory + "?user=operator&password=secret");
    }

    private static FerryConnectionFactory factoryOn(Path directory) {
        return new FerryConnectionFactory("embedded:" + directory + LOG_IN);
    }

    /** Reads until the broker's upkeep has left the files alone for a whole reading. */
    private static SortedMap<String, String> filesOfTheRunning(Path directory) throws Exception {
        while (true) {
            SortedMap<String, String> files = Directories.readData(directory);
            if (files.equals(Directories.readData(directory))) {
                return files;
            }
        }
    }

    private static void sendEveryType(JMSContext context) throws JMSException {
        Message plain = context.createMessage();
        plain.setJMSReplyTo(REMOTE);
        plain.setJMSCorrelationID("question");
        plain.setJMSType("greeting");
        plain.setStringProperty("JMSXGroupID", "group");
        plain.setIntProperty("size", 3);
        TextMessage text = context.createTextMessage("⛴ 🚢");
        text.setJMSReplyTo(PRICES);
        text.setJMSCorrelationIDAsBytes(new byte[] {1, 2});
        BytesMessage bytes = context.createBytesMessage();
        bytes.setJMSReplyTo(context.createTemporaryQueue());
        bytes.writeInt(7);
        bytes.writeUTF("é");
        MapMessage map = context.createMapMessage();
        map.setJMSReplyTo(context.createTemporaryTopic());
        StreamMessage stream = context.createStreamMessage();
        for (int i = 0; i < VALUES.size(); i++) {
            map.setObject("value" + i, VALUES.get(i));
            stream.writeObject(VALUES.get(i));
        }
        Message object = context.createObjectMessage(LocalDate.of(2020, 2, 29));
        for (Message message : List.of(plain, text, context.createTextMessage(), bytes, map, stream, object)) {
            context.createProducer().send(TYPES, message);
        }
    }

    private static void assertEveryType(JMSConsumer consumer) throws JMSException {
        Message plain = consumer.receiveNoWait();
        assertThat(plain.getJMSMessageID()).matches("ID:[-0-9a-f]{36}");
        assertThat(plain.getJMSDestination()).isEqualTo(TYPES);
        assertThat(plain.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
        assertThat(plain.getJMSReplyTo()).isEqualTo(REMOTE);
        assertThat(plain.getJMSCorrelationID()).isEqualTo("question");
        assertThat(plain.getJMSType()).isEqualTo("greeting");
        assertThat(plain.getObjectProperty("JMSXGroupID")).isEqualTo("group");
        assertThat(plain.getObjectProperty("size")).isEqualTo(3);
        TextMessage text = (TextMessage) consumer.receiveNoWait();
        assertThat(text.getText()).isEqualTo("⛴ 🚢");
        assertThat(text.getJMSReplyTo()).isEqualTo(PRICES);
        assertThat(text.getJMSCorrelationIDAsBytes()).containsExactly(1, 2);
        assertThat(((TextMessage) consumer.receiveNoWait()).getText()).isNull();
        BytesMessage bytes = (BytesMessage) consumer.receiveNoWait();
        assertThat(bytes.getJMSReplyTo()).isInstanceOf(TemporaryQueue.class);
        assertThat(bytes.readInt() + bytes.readUTF()).isEqualTo("7é");
        MapMessage map = (MapMessage) consumer.receiveNoWait();
        assertThat(map.getJMSReplyTo()).isInstanceOf(TemporaryTopic.class);
        StreamMessage stream = (StreamMessage) consumer.receiveNoWait();
        for (int i = 0; i < VALUES.size(); i++) {
            assertThat(map.getObject("value" + i)).isEqualTo(VALUES.get(i));
            assertThat(stream.readObject()).isEqualTo(VALUES.get(i));
        }
        assertThat(consumer.receiveBodyNoWait(LocalDate.class)).isEqualTo(LocalDate.of(2020, 2, 29));
        assertThat(consumer.receiveNoWait()).isNull();
    }

    private static void sendAtEveryTime(JMSContext context) {
        Texts.send(context, TIMES, "consumed");
        try (JMSConsumer consumer = context.createConsumer(TIMES)) {
            assertThat(textsIn(consumer)).containsExactly("consumed");
        }
        context.createProducer().setDeliveryDelay(MILLENNIUM_MILLIS).send(TIMES, "not due");
        context.createProducer()
                .setDeliveryDelay(1)
                .setTimeToLive(MILLENNIUM_MILLIS)
                .send(TIMES, "due");
        context.createProducer().setPriority(9).send(TIMES, "urgent");
    }

    private static void assertEveryTime(JMSConsumer consumer) throws JMSException {
        Message urgent = consumer.receiveNoWait();
        assertThat(Texts.textOf(urgent)).isEqualTo("urgent");
        assertThat(urgent.getJMSPriority()).isEqualTo(9);
        Message due = consumer.receiveNoWait();
        assertThat(Texts.textOf(due)).isEqualTo("due");
        assertThat(due.getJMSDeliveryTime() - due.getJMSTimestamp()).isEqualTo(1);
        assertThat(due.getJMSExpiration() - due.getJMSTimestamp()).isEqualTo(MILLENNIUM_MILLIS);
        assertThat(consumer.receiveNoWait()).isNull();
    }

    private static JMSConsumer subscribeShared(JMSContext context) {
        return context.createSharedDurableConsumer(context.createTopic("prices.#"), "all");
    }

    private static JMSConsumer subscribeAlone(JMSContext context) {
        return context.createDurableConsumer(PRICES, "dear", "price > 10", true);
    }

    private static JMSContext till(FerryConnectionFactory factory) {
        JMSContext till = factory.createContext();
        till.setClientID("till");
        return till;
    }

    private static void publish(FerryConnectionFactory factory) {
        try (JMSContext till = till(factory);
                JMSContext other = factory.createContext()) {
            subscribeAlone(till).close();
            subscribeShared(other).close();
            other.createProducer().setProperty("price", 5).send(PRICES, "cheap");
            other.createProducer().setProperty("price", 50).send(PRICES, "dear");
        }
    }

    private static void failTwice(FerryConnectionFactory factory) {
        try (JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            Texts.send(context, FAILED, "failed twice");
            context.commit();
            JMSConsumer consumer = context.createConsumer(FAILED);
            for (int attempt = 0; attempt < 2; attempt++) {
                Texts.next(consumer);
                context.rollback();
            }
        }
    }

    private static void prepare(FerryConnectionFactory factory) throws Exception {
        try (JMSContext plain = factory.createContext();
                XAJMSContext context = factory.createXAContext()) {
            Texts.send(plain, IN_DOUBT, "received by the branch");
            Branches.prepare(context, BRANCH, () -> {
                Texts.next(context.createConsumer(IN_DOUBT));
                Texts.send(context, IN_DOUBT, "sent by the branch");
                context.createProducer().setProperty("price", 20).send(PRICES, "published by the branch");
            });
        }
    }

    private static void assertPreparedAndPublished(FerryConnectionFactory factory, JMSContext context)
            throws Exception {
        try (XAJMSContext manager = factory.createXAContext();
                JMSContext till = till(factory)) {
            JMSConsumer inDoubt = context.createConsumer(IN_DOUBT);
            assertThat(inDoubt.receiveNoWait()).isNull();
            assertThat(TestXid.recover(manager.getXAResource())).containsExactly(BRANCH);
            manager.getXAResource().commit(BRANCH, false);
            assertThat(textsIn(inDoubt)).containsExactly("sent by the branch");

            till.createProducer().setProperty("price", 30).send(PRICES, "the till's own");
            assertThat(textsIn(subscribeAlone(till))).containsExactly("dear", "published by the branch");
            assertThat(textsIn(subscribeShared(context)))
                    .containsExactly("cheap", "dear", "published by the branch", "the till's own");
        }
    }

    private static List<String> textsIn(JMSConsumer consumer) {
        List<String> texts = new ArrayList<>();
        for (Message message = consumer.receiveNoWait(); message != null; message = consumer.receiveNoWait()) {
            texts.add(Texts.textOf(message));
        }
        return texts;
    }
}
