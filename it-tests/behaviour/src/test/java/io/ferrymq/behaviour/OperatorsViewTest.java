package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Beans.strictFeed;
import static io.ferrymq.behaviour.fixture.Refusals.assertRefused;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.protocol.link.BrokerException.Reason.INVALID_DESTINATION;
import static io.ferrymq.protocol.link.BrokerException.Reason.LIMIT;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.ferrymq.behaviour.fixture.Administered;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.BacklogQuery;
import io.ferrymq.protocol.admin.BacklogQuery.Order;
import io.ferrymq.protocol.admin.BacklogQuery.Scope;
import io.ferrymq.protocol.admin.MessageInfo;
import io.ferrymq.protocol.admin.Overview;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.admin.TopicInfo;
import io.ferrymq.protocol.admin.Traffic;
import io.ferrymq.protocol.admin.Window;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.message.Address;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The figures and lists of the administration interface. */
class OperatorsViewTest extends Administered {
    @Test
    void aQueuesFiguresAccountForEveryMessage() throws Exception {
        JMSContext context = broker.context();
        context.createProducer().setTimeToLive(1).send(ORDERS, "expires");
        eventually(() ->
                assertThat(operator().backlog(ORDERS_ID).traffic().expired()).isOne());
        given(ORDERS, "fails", "consumed", "held", "waits");
        context.createProducer().setDeliveryDelay(3_600_000).send(ORDERS, "delayed");
        failOrders("java.lang.Error");
        Link link = broker.link();
        Feed feed = strictFeed(link, "orders");
        link.acknowledge(requireNonNull(feed.fetch()).receipt(), false).await();
        assertThat(feed.fetch()).isNotNull();
        feed.close();

        BacklogInfo orders = operator().backlog(ORDERS_ID);

        assertThat(orders)
                .extracting(BacklogInfo::depth, BacklogInfo::delayed, BacklogInfo::inFlight)
                .containsExactly(3L, 1L, 1L);
        assertThat(orders.traffic())
                .extracting(Traffic::in, Traffic::out, Traffic::expired, Traffic::deadLettered)
                .containsExactly(6L, 1L, 1L, 1L);
        assertThat(orders)
                .extracting(BacklogInfo::deadLetterQueue, BacklogInfo::deadLetters)
                .containsExactly("DLQ.orders", 1L);
        assertThat(operator().overview())
                .extracting(
                        Overview::queues, Overview::depth, Overview::delayed, Overview::inFlight, Overview::deadLetters)
                .containsExactly(2, 4L, 1L, 1L, 1L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"memoryBudget=0", "memoryBudget=1MiB"})
    void bytesAndAgeAreRightWhereverTheBodiesAreAndAfterARestart(String budget) throws Exception {
        broker.restartWith(budget);
        broker.contextOf("shop").createDurableConsumer(PRICES, "audit").close();
        broker.contextOf("bank").createDurableConsumer(PRICES, "audit").close();
        given(PRICES, numbered(3, 1000).toArray(String[]::new));
        given(ORDERS, "low");
        broker.context().createProducer().setPriority(9).send(ORDERS, "a later, urgent one");
        BacklogId subscription = BacklogId.durableSubscription("audit", "shop");
        checkBytes(ORDERS_ID, subscription);

        broker.restart();

        checkBytes(ORDERS_ID, subscription);
        long sent = messagesIn(Selection.of(ORDERS_ID)).get(1).timestamp();
        long before = System.currentTimeMillis();
        assertThat(operator().backlog(ORDERS_ID).oldestAgeMillis())
                .isBetween(before - sent, System.currentTimeMillis() - sent);
        assertThat(contentOf(ORDERS)).hasSize(2);
        assertThat(operator().backlog(ORDERS_ID))
                .extracting(BacklogInfo::bytes, BacklogInfo::oldestAgeMillis)
                .containsExactly(0L, 0L);
    }

    @Test
    void listsAreFilteredSortedAndPaged() throws Exception {
        given(new FerryQueue("b.Old"), "1");
        given(new FerryQueue("c.deep"), "1", "2", "3");
        given(new FerryQueue("a.large"), "x".repeat(5000), "2");
        broker.context().createSharedConsumer(PRICES, "ticker", "n > 1");

        assertThat(names(Scope.ALL, Order.NAME, Window.FIRST)).containsExactly("a.large", "b.Old", "c.deep", "ticker");
        assertThat(names(Scope.QUEUES, Order.DEPTH, Window.FIRST)).containsExactly("c.deep", "a.large", "b.Old");
        assertThat(names(Scope.ALL, Order.AGE, Window.FIRST)).containsExactly("b.Old", "c.deep", "a.large", "ticker");
        assertThat(names(Scope.ALL, Order.BYTES, new Window("", 0, 1))).containsExactly("a.large");
        assertThat(names(Scope.ALL, Order.CONSUMERS, new Window("", 0, 1))).containsExactly("ticker");
        assertThat(names(Scope.ALL, Order.NAME, new Window(" oLD", 0, 9))).containsExactly("b.Old");
        assertThat(names(Scope.ALL, Order.NAME, new Window("", 0, 3).next())).containsExactly("ticker");
        assertThat(names(Scope.DEAD_LETTER_QUEUES, Order.NAME, Window.FIRST)).isEmpty();
        assertThat(operator()
                        .backlogs(BacklogQuery.ALL.with(new Window(".", 1, 1)))
                        .total())
                .isEqualTo(3);
        assertThat(operator()
                        .backlogs(new BacklogQuery(Scope.ALL, "prices", Order.NAME, Window.FIRST))
                        .rows())
                .extracting(BacklogInfo::source, BacklogInfo::selector, BacklogInfo::deadLetterQueue)
                .containsExactly(tuple(Address.topic("prices"), "n > 1", "DLQ.prices.ticker"));
    }

    @Test
    void everyKindOfBacklogCanBeFoundByTheIdThatItIsListedWith() throws Exception {
        JMSContext context = broker.contextOf("shop");
        context.createConsumer(ORDERS);
        context.createTemporaryQueue();
        context.createDurableConsumer(PRICES, "same");
        context.createSharedConsumer(PRICES, "same");
        context.createConsumer(PRICES);

        List<BacklogInfo> rows = operator().backlogs(BacklogQuery.ALL).rows();

        assertThat(rows).extracting(row -> row.id().kind()).containsExactlyInAnyOrder(BacklogId.Kind.values());
        for (BacklogInfo row : rows) {
            assertThat(operator().backlog(row.id())).isEqualTo(row);
        }
        assertThat(operator().topics(Window.FIRST).rows()).containsExactly(new TopicInfo("prices", false, 3, 3, 0));
    }

    @Test
    void theBrokersTotalsOutlastTheSubscriptionsThatTheyCameFrom() throws Exception {
        JMSConsumer consumer = broker.context().createConsumer(PRICES);
        given(PRICES, "1", "2");
        take(consumer, 2);
        consumer.close();

        assertThat(operator().backlogs(BacklogQuery.ALL).total()).isZero();
        assertThat(operator().overview().traffic())
                .extracting(Traffic::in, Traffic::out)
                .containsExactly(2L, 2L);
    }

    @Test
    void connectionsAreListedUntilTheyClose() throws Exception {
        long before = System.currentTimeMillis();
        JMSContext context = broker.contextOf("shop");
        context.createConsumer(ORDERS);
        Window shop = new Window("shop", 0, 10);

        assertThat(operator().connections(shop).rows()).singleElement().satisfies(connection -> {
            assertThat(connection.consumers()).isOne();
            assertThat(connection.address()).matches("embedded|127\\.0\\.0\\.1:\\d+");
            assertThat(connection.connectedAt()).isBetween(before, System.currentTimeMillis());
        });
        context.close();
        assertThat(operator().connections(shop).rows()).isEmpty();
    }

    @Test
    void theOverviewShowsDiskAndMemory() throws Exception {
        broker.restartWith("memoryBudget=1MiB", "indexLimit=2MiB");
        given(ORDERS, "x".repeat(100_000));

        Overview overview = operator().overview();

        assertThat(overview.disk().liveBytes()).isBetween(100_000L, 101_000L);
        assertThat(overview.disk().usedBytes()).isGreaterThan(overview.disk().liveBytes());
        assertThat(overview.memory().bodyBytes()).isBetween(100_000L, 101_000L);
        assertThat(overview.memory())
                .extracting(Overview.Memory::memoryBudget, Overview.Memory::indexLimit)
                .containsExactly(1L << 20, 2L << 20);
    }

    @Test
    void wrongQuestionsAreRefusedByName() {
        assertRefused(
                INVALID_DESTINATION,
                "There is no queue 'orders'.",
                () -> operator().backlog(ORDERS_ID));
        assertRefused(LIMIT, "limit is 1001", () -> operator().topics(new Window("", 0, 1001)));
        assertRefused(LIMIT, "offset is -1", () -> operator().branches(new Window("", -1, 1)));
    }

    private void checkBytes(BacklogId... backlogs) throws BrokerException {
        for (BacklogId id : backlogs) {
            long sum = messagesIn(Selection.of(id)).stream()
                    .mapToLong(MessageInfo::size)
                    .sum();
            assertThat(operator().backlog(id).bytes()).isPositive().isEqualTo(sum);
        }
    }

    private List<String> names(Scope scope, Order order, Window window) throws BrokerException {
        return operator().backlogs(new BacklogQuery(scope, "", order, window)).rows().stream()
                .map(row -> row.id().name())
                .toList();
    }
}
