package io.ferrymq.behaviour.forwarding;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.behaviour.network.Rig.INVOICES;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static io.ferrymq.behaviour.network.Rig.PRICES;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.behaviour.forwarding.Way.Direction;
import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.behaviour.security.UsersFile;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.jms.destination.FerryTopic;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.DeadLetters;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.IdempotencyKey;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.TextMessage;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a bridge between two Ferry brokers carries, and what it does with what the target will not take. */
class ForwardingTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @ParameterizedTest
    @EnumSource
    void aBacklogOfAllSizesAndBothModesArrivesInOrder(Direction direction) throws Exception {
        Way way = new Way(rig, direction);
        List<String> texts = IntStream.range(0, 3000)
                .mapToObj(number -> Texts.padded(Integer.toString(number), number % 1000 == 500 ? 3 << 20 : 300))
                .toList();
        way.proxy.refuse();
        way.bridge("queue:orders");
        try (JMSContext sender = way.source.client().context(JMSContext.SESSION_TRANSACTED)) {
            for (int i = 0; i < texts.size(); i++) {
                int mode = i % 700 < 600 ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT;
                sender.createProducer().setDeliveryMode(mode).send(ORDERS, texts.get(i));
            }
            sender.commit();
        }

        way.proxy.admit();

        JMSConsumer consumer =
                way.target.client().context(JMSContext.DUPS_OK_ACKNOWLEDGE).createConsumer(ORDERS);
        assertThat(take(consumer, texts.size()).equals(texts)).isTrue();
        way.source.awaitDepth(0);
        way.target.awaitDepth(0);
    }

    @ParameterizedTest
    @EnumSource
    void aSelectedMessageKeepsItsHeadersUnderTheTargetsName(Direction direction) throws Exception {
        Way way = new Way(rig, direction).bridge("queue:orders -> invoices where size > 1");
        JMSContext sender = way.source.client().context();
        TextMessage sent = sender.createTextMessage("large");
        sent.setIntProperty("size", 2);
        sent.setStringProperty("JMSXGroupID", "group");
        sent.setJMSCorrelationID("question");
        sent.setJMSType("order");
        sent.setJMSReplyTo(PRICES);
        sender.createProducer().setProperty("size", 1).send(ORDERS, "small");
        sender.createProducer().setPriority(7).setTimeToLive(600_000).send(ORDERS, sent);

        Message got = next(way.target.client().context().createConsumer(INVOICES));

        assertThat(Texts.counted(got)).isEqualTo("large#1");
        assertThat(headersOf(got)).isEqualTo(headersOf(sent));
        assertThat(got.getJMSDestination()).isEqualTo(INVOICES);
        assertThat(way.source.client().contentOf(ORDERS)).containsExactly("small");
    }

    @Test
    void anIdempotencyKeyThatTheTargetKnowsDropsNothing() throws Exception {
        Way way = new Way(rig, Direction.PUSH).bridge("queue:orders");
        for (Site site : List.of(way.target, way.source)) {
            site.client()
                    .context()
                    .createProducer()
                    .setProperty(IdempotencyKey.PROPERTY, "1")
                    .send(ORDERS, "a");
        }

        way.source.awaitDepth(0);
        assertThat(way.target.client().contentOf(ORDERS)).containsExactly("a", "a");
    }

    @Test
    void aMessageThatAConsumerHadAtTheSourceIsRedeliveredAtTheTarget() throws Exception {
        Way way = new Way(rig, Direction.PULL);
        way.source.client().given(ORDERS, "seen");
        try (JMSContext context = way.source.client().context(JMSContext.SESSION_TRANSACTED)) {
            next(context.createConsumer(ORDERS));
        }

        way.bridge("queue:orders");

        assertThat(Texts.counted(next(way.target.client().context().createConsumer(ORDERS))))
                .isEqualTo("seen#2");
    }

    @ParameterizedTest
    @EnumSource
    void topicsAreKeptWhileTheLinkIsDownAndKeepTheirNames(Direction direction) throws Exception {
        Way way = new Way(rig, direction);
        if (direction == Direction.PUSH) {
            // Even before it has ever been up.
            way.proxy.refuse();
            way.bridge("topic:prices.#");
        } else {
            way.bridge("topic:prices.#").near.awaitRoutesUp();
            way.proxy.refuse();
            way.proxy.cut();
        }
        way.source.client().given(new FerryTopic("prices.eu"), "a");
        way.source.client().given(new FerryTopic("news"), "b");
        way.source.client().given(new FerryTopic("prices.us.gold"), "c");
        way.source.start();
        JMSConsumer all = way.target.client().context().createConsumer(new FerryTopic("#"));

        way.proxy.admit();

        assertThat(List.of(next(all).getJMSDestination(), next(all).getJMSDestination()))
                .containsExactly(new FerryTopic("prices.eu"), new FerryTopic("prices.us.gold"));
        way.source.awaitDepth(0);
    }

    @Test
    void aNewSelectorDoesNotThrowAwayWhatAPullHasYetToFetch() throws Exception {
        Way way = new Way(rig, Direction.PULL).bridge("topic:prices");
        way.near.awaitRoutesUp();
        way.near.stop();
        way.source.client().given(PRICES, "waiting");

        way.bridge("topic:prices where size > 1").near.awaitError("waiting messages with a new selector: 1");

        assertThat(way.source.depth()).isOne();
    }

    @ParameterizedTest
    @EnumSource
    void aMessageThatIsTooLargeBecomesADeadLetterAtTheSourceAndTheRestGoOn(Direction direction) throws Exception {
        Way way = new Way(rig, direction);
        String large = Texts.padded("large", 5000);
        way.source.client().given(ORDERS, "a", large, "b");
        way.target.start("maxMessageSize = 2KiB");

        way.bridge("queue:orders").target.awaitDepth(2);

        assertThat(way.target.client().contentOf(ORDERS)).containsExactly("a", "b");
        Queue deadLetters = new FerryQueue("DLQ.orders");
        assertThat(Texts.messagesOf(way.source.client().context().createBrowser(deadLetters)))
                .singleElement()
                .satisfies(letter -> assertThat(letter.getStringProperty(DeadLetters.FAILURE))
                        .contains("the bridge b", "maxMessageSize is 2048"));

        way.target.without("maxMessageSize").start();
        way.near.start().awaitRoutesUp();
        way.source.operator().run(Job.redrive(Selection.of(BacklogId.queue("DLQ.orders"))), progress -> {});
        assertThat(take(way.target.client().context().createConsumer(ORDERS), 1))
                .containsExactly(large);
    }

    @ParameterizedTest
    @EnumSource
    void aDeadLetterThatIsTooLargeStopsItsRouteAndSaysSo(Direction direction) throws Exception {
        Way way = new Way(rig, direction);
        way.source.client().given(new FerryQueue("DLQ.orders"), "a", Texts.padded("large", 5000), "b");
        way.target.start("maxMessageSize = 2KiB");

        way.bridge("queue:DLQ.orders -> orders").near.awaitError("cannot be forwarded", "maxMessageSize is 2048");

        way.source.awaitDepth(2);
        assertThat(way.target.client().contentOf(ORDERS)).containsExactly("a");
    }

    @Test
    void aMessageOfNoTopicThatIsSentBackToAPatternsSubscriptionDoesNotStopItsRoute() throws Exception {
        Way way = new Way(rig, Direction.PUSH).bridge("topic:prices.#");
        JMSConsumer subscriber = way.target.client().context().createConsumer(PRICES);
        BacklogInfo subscription = way.source.operator().bridges().get(0).backlog();
        way.source
                .client()
                .context()
                .createProducer()
                .setProperty(DeadLetters.ORIGIN, "prices.#.bridge.b")
                .setProperty(DeadLetters.SUBSCRIPTION, DeadLetters.markOf(subscription.id()))
                .send(new FerryQueue("DLQ.imported"), "stray");

        way.source.operator().run(Job.redrive(Selection.of(BacklogId.queue("DLQ.imported"))), progress -> {});
        way.source.client().given(PRICES, "a");

        assertThat(take(subscriber, 1)).containsExactly("a");
        assertThat(way.source.client().contentOf(new FerryQueue("DLQ.prices.#.bridge.b")))
                .containsExactly("stray");
    }

    @ParameterizedTest
    @EnumSource
    void aFullTargetIsWaitedForOnOneConnectionAndCountsNoAttempt(Direction direction) throws Exception {
        Way way = new Way(rig, direction);
        List<String> texts = Texts.numbered(20);
        way.source.client().given(ORDERS, texts.toArray(String[]::new));
        way.source.start("queue.#.maxDeliveryAttempts = 1");
        way.target.start("queue.orders.maxMessages = 6");

        way.bridge("queue:orders").target.awaitDepth(6);

        assertThat(Texts.takeCounted(way.target.client().context().createConsumer(ORDERS), texts.size()))
                .isEqualTo(texts.stream().map(text -> text + "#1").toList());
        way.source.awaitDepth(0);
        assertThat(way.proxy.connectionsMade()).isOne();
    }

    @Test
    void aPatternNeedsNoTopicToExistButASingleDestinationDoes() throws Exception {
        Way way = new Way(rig, Direction.PUSH);
        way.target.start("queue.#.autoCreate = false", "topic.#.autoCreate = false");
        JMSConsumer subscriber = way.target.client().context().createConsumer(new FerryTopic("prices.*"));
        way.bridge("queue:orders, topic:prices.#");

        way.source.client().given(ORDERS, "a");
        way.source.client().given(new FerryTopic("prices.eu"), "b");

        assertThat(take(subscriber, 1)).containsExactly("b");
        eventually(() -> assertThat(way.source.operator().bridges())
                .anyMatch(route -> route.lastError().contains("autoCreate")));
        way.target.operator().create(Address.queue("orders"));
        assertThat(take(way.target.client().context().createConsumer(ORDERS), 1))
                .containsExactly("a");
    }

    @ParameterizedTest
    @EnumSource
    void withoutPermissionTheMessagesWaitAndTheRouteSaysWhy(Direction direction) throws Exception {
        Way way = new Way(rig, direction);
        String right = direction == Direction.PUSH ? "send" : "consume";
        way.source.client().given(ORDERS, "a");
        UsersFile.add(way.far.directory(), "weak", right + "=invoices");
        UsersFile.add(way.far.directory(), "branch", right + "=orders");
        way.far.start();

        way.bridge("queue:orders", "bridge.b.user = weak", "bridge.b.password = " + UsersFile.passwordOf("weak"));
        way.near.awaitError("no " + right + " permission for 'orders'");
        assertThat(way.source.operator().backlog(BacklogId.queue("orders")).depth())
                .isOne();

        way.bridge("queue:orders", "bridge.b.user = branch", "bridge.b.password = " + UsersFile.passwordOf("branch"));
        way.target.awaitDepth(1);
        way.source.awaitDepth(0);
    }

    private static List<Object> headersOf(Message message) throws JMSException {
        return List.of(
                message.getJMSMessageID(),
                message.getJMSTimestamp(),
                message.getJMSExpiration(),
                message.getJMSDeliveryTime(),
                message.getJMSDeliveryMode(),
                message.getJMSPriority(),
                message.getJMSCorrelationID(),
                message.getJMSType(),
                message.getJMSReplyTo(),
                message.getIntProperty("size"),
                message.getStringProperty("JMSXGroupID"));
    }
}
