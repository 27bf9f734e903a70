package io.ferrymq.behaviour.bridge;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.DirectLinks;
import io.ferrymq.behaviour.fixture.TestBroker;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.behaviour.network.Parts;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.RouteInfo;
import io.ferrymq.protocol.admin.TopicInfo;
import io.ferrymq.protocol.admin.Window;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An embedded broker's bridge through JNDI. The other provider is a second Ferry, with ferry.jar as its client jar. */
class ForeignBridgeTest {
    @TempDir
    static Path directory;

    private static BrokerProcess provider;

    @RegisterExtension
    final TestBroker broker = new TestBroker();

    @BeforeAll
    static void startProvider() throws IOException {
        provider = new BrokerProcess(directory).start();
    }

    @AfterAll
    static void stopProvider() {
        provider.close();
    }

    static List<String> linesFor(String url) {
        return List.of(
                "bridge.old.classPath = " + BrokerProcess.jar(),
                "bridge.old.jndi.java.naming.factory.initial = io.ferrymq.jndi.FerryInitialContextFactory",
                "bridge.old.jndi.connectionFactory.Factory = " + url,
                "bridge.old.connectionFactory = Factory");
    }

    @Test
    void aMessageKeepsItsHeadersThereAndBack() throws Exception {
        bridge("push = queue:out -> turn", "pull = queue:turn -> back");
        JMSContext near = broker.context();
        MapMessage sent = near.createMapMessage();
        sent.setBytes("bytes", new byte[] {1, 2});
        sent.setChar("letter", 'é');
        near.createProducer()
                .setPriority(7)
                .setTimeToLive(3_600_000)
                .setJMSType("order")
                .setJMSCorrelationID("42")
                .setJMSReplyTo(near.createTopic("answers"))
                .setProperty("JMSXGroupID", "north")
                .setProperty("weight", 1.5f)
                .send(near.createQueue("out"), sent);

        MapMessage back = (MapMessage) next(near.createConsumer(near.createQueue("back")));

        assertThat(back.getBytes("bytes")).containsExactly(1, 2);
        assertThat(back.getChar("letter")).isEqualTo('é');
        assertThat(back.getJMSPriority()).isEqualTo(7);
        assertThat(back.getJMSExpiration()).isBetween(sent.getJMSExpiration(), sent.getJMSExpiration() + 10_000);
        assertThat(back.getJMSType()).isEqualTo("order");
        assertThat(back.getJMSCorrelationID()).isEqualTo("42");
        assertThat(back.getJMSReplyTo()).isEqualTo(near.createTopic("answers"));
        assertThat(back.getObjectProperty("JMSXGroupID")).isEqualTo("north");
        assertThat(back.getObjectProperty("weight")).isEqualTo(1.5f);
        assertThat(back.getStringProperty("JMS_FerryOriginalMessageID")).isEqualTo(sent.getJMSMessageID());
        assertThat(back.getLongProperty("JMS_FerryOriginalTimestamp")).isEqualTo(sent.getJMSTimestamp());
    }

    @Test
    void anObjectIsNotReadButKeptAtItsSourceAndTheRestGoOn() throws Exception {
        bridge("push = queue:pushed", "pull = queue:pulled");
        JMSContext near = broker.context();
        JMSContext far = far();
        Map.of("pushed", near, "pulled", far).forEach((name, source) -> {
            Queue queue = source.createQueue(name);
            source.createProducer().send(queue, "before").send(queue, 5L).send(queue, "after");
        });

        assertThat(Texts.take(far.createConsumer(far.createQueue("pushed")), 2)).containsExactly("before", "after");
        assertThat(Texts.take(near.createConsumer(near.createQueue("pulled")), 2))
                .containsExactly("before", "after");
        assertThat(next(far.createConsumer(far.createQueue("DLQ.pulled"))).getBody(Long.class))
                .isEqualTo(5);
        Message letter = next(near.createConsumer(near.createQueue("DLQ.pushed")));
        assertThat(letter.getBody(Long.class)).isEqualTo(5);
        assertThat(letter.getStringProperty("JMS_FerryFailure")).contains("bridge.old.objectMessages");
    }

    @Test
    void anObjectCrossesIfThatIsAskedForAndItsClassIsTrusted() throws Exception {
        bridge("push = queue:objects -> bend", "pull = queue:bend -> returned", "objectMessages = deserialize");
        JMSContext near = broker.context();
        Queue objects = near.createQueue("objects");
        near.createProducer().send(objects, new IOException()).send(objects, new ArrayList<>(List.of(1, 2)));

        assertThat(next(near.createConsumer(near.createQueue("returned"))).getBody(Serializable.class))
                .isEqualTo(List.of(1, 2));
        assertThat(next(near.createConsumer(near.createQueue("DLQ.objects"))).getStringProperty("JMS_FerryFailure"))
                .contains("java.io.IOException", "trustedPackages");
    }

    @Test
    void aPropertyWhoseNameTheProviderRefusesGetsAnother() throws Exception {
        bridge("push = queue:names");
        Map<String, Object> properties = Map.of("order-id", 1, "order_id", 2, "unit-price", 3);
        broker.link()
                .send(Parts.messageTo(Address.queue("names"), properties, BodyType.NONE, new byte[0]))
                .await();

        JMSContext far = far();
        Message crossed = next(far.createConsumer(far.createQueue("names")));
        assertThat(crossed.getIntProperty("_order_id")).isEqualTo(1);
        assertThat(crossed.getIntProperty("order_id")).isEqualTo(2);
        assertThat(crossed.getIntProperty("unit_price")).isEqualTo(3);
    }

    @Test
    void aMessageThatIsTooLargeForThisBrokerStaysWithTheProvider() throws Exception {
        broker.restartWith("maxMessageSize=64KiB");
        bridge("pull = queue:large", "deadLetterQueue = refused");
        JMSContext far = far();
        Texts.send(far, far.createQueue("large"), "x".repeat(100_000), "small");

        JMSContext near = broker.context();
        assertThat(Texts.take(near.createConsumer(near.createQueue("large")), 1))
                .containsExactly("small");
        assertThat(Texts.textOf(next(far.createConsumer(far.createQueue("refused")))))
                .hasSize(100_000);
    }

    @Test
    void aDeadLetterThatCannotCrossHoldsItsRouteUpAndSaysSo() throws Exception {
        bridge("push = queue:DLQ.stuck");
        JMSContext near = broker.context();
        near.createProducer().send(near.createQueue("DLQ.stuck"), 5L);

        awaitError("cannot be forwarded, and is a dead letter already");
    }

    @Test
    void aTopicThatIsBridgedBothWaysHasEachMessageOnceOnEachSide() throws Exception {
        bridge("push = topic:prices.#", "pull = topic:prices.#");
        JMSContext near = broker.context();
        JMSContext far = far();
        eventually(() ->
                assertThat(broker.administration().bridges()).allMatch(route -> route.state() == RouteInfo.State.UP));
        List<JMSConsumer> sides = Stream.of(near, far)
                .map(side -> side.createConsumer(side.createTopic("prices.tea")))
                .toList();

        // An echo would be ahead of a later message from the side that made it.
        for (JMSContext sender : List.of(near, far, near, far, near)) {
            String text = UUID.randomUUID().toString();
            Texts.send(sender, sender.createTopic("prices.tea"), text);
            sides.forEach(side -> assertThat(Texts.take(side, 1)).containsExactly(text));
        }
    }

    @Test
    void aTopicsTwoDirectionsMustBeOneBridges() throws Exception {
        List<String> lines = new ArrayList<>(linesFor(provider.url()));
        linesFor(provider.url()).forEach(line -> lines.add(line.replace("bridge.old.", "bridge.back.")));
        lines.addAll(List.of("bridge.old.push = topic:prices.#", "bridge.back.pull = topic:prices.tea"));
        broker.restartWithPolicies(lines.toArray(new String[0]));

        assertThatThrownBy(broker::connection).hasMessageContaining("Give both routes to one bridge");
    }

    @Test
    void routesThatGetOneClientIdFromTheFactoryKeepASubscriptionEach() throws Exception {
        for (String topic : List.of("rain", "snow")) {
            bridge("pull = topic:" + topic, "jndi.connectionFactory.Factory = " + provider.url() + "?clientId=fixed");
            eventually(() -> assertThat(broker.administration().bridges())
                    .allMatch(route -> route.state() == RouteInfo.State.UP));
        }

        try (Link far = DirectLinks.open(provider.url())) {
            assertThat(Administration.of(far).topics(Window.FIRST).rows())
                    .extracting(TopicInfo::name)
                    .contains("rain", "snow");
        }
    }

    @Test
    void aFullQueueHoldsAPullUpUntilThereIsRoom() throws Exception {
        JMSContext far = far();
        Texts.send(far.createProducer(), far.createQueue("narrow"), Texts.numbered(6));
        bridge("pull = queue:narrow", "queue.narrow.maxMessages = 4");
        awaitError("maxMessages");

        JMSContext near = broker.context();
        assertThat(Texts.take(near.createConsumer(near.createQueue("narrow")), 6))
                .isEqualTo(Texts.numbered(6));
    }

    @Test
    void aNameThatJndiLacksIsTheRoutesError() throws Exception {
        bridge("pull = queue:jms/orders -> orders");
        awaitError("JNDI does not have 'jms/orders'");
        bridge("push = queue:orders", "connectionFactory = Other");
        awaitError("bridge.old.connectionFactory is 'Other', which the provider's JNDI does not have");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "guarantee = exactly-once | only ferry.jar has",
                "guarantee = at-most-once | one of at-least-once, exactly-once",
                "classPath = client.jar | not an absolute path",
                "classPath = DIRECTORY/client.jar | no such file",
                "classPath = DIRECTORY/manifest | manifest is not a readable jar",
                "classPath = DIRECTORY | is not in the bridge's classPath",
                "classPath = | classPath is missing",
                "jndi.java.naming.factory.initial = java.lang.String | is no InitialContextFactory",
                "jndi.java.naming.factory.initial = | java.naming.factory.initial is missing",
                "trustedPackages = com.example | no effect without objectMessages",
                "deadLetterQueue = orders | a queue that the bridge pulls"
            })
    void aMistakeStopsTheStartAndIsNamed(String line, String complaint) throws Exception {
        bridge("pull = queue:orders", line.replace("DIRECTORY", directory.toString()));

        assertThatThrownBy(broker::connection).hasMessageContaining(complaint);
    }

    /** A line replaces the usual one of its name. */
    private void bridge(String... lines) throws Exception {
        Map<String, String> byName = new LinkedHashMap<>();
        Stream.concat(
                        linesFor(provider.url()).stream(),
                        Stream.concat(Stream.of("guarantee = at-least-once"), Stream.of(lines))
                                .map(line -> line.startsWith("queue.") ? line : "bridge.old." + line))
                .forEach(line -> byName.put(line.substring(0, line.indexOf(' ')), line));
        broker.restartWithPolicies(byName.values().toArray(new String[0]));
    }

    private JMSContext far() {
        return broker.closeLater(new FerryConnectionFactory(provider.url()).createContext());
    }

    private void awaitError(String part) {
        eventually(() ->
                assertThat(broker.administration().bridges().get(0).lastError()).contains(part));
    }
}
