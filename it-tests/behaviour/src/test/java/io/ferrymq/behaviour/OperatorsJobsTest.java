package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Beans.fail;
import static io.ferrymq.behaviour.fixture.Beans.strictFeed;
import static io.ferrymq.behaviour.fixture.Refusals.assertRefused;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.protocol.link.BrokerException.Reason.INVALID_DESTINATION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.ferrymq.behaviour.fixture.Administered;
import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.BacklogQuery;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.MessageInfo;
import io.ferrymq.protocol.admin.Progress;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Purging, moving, and sending dead letters back. */
class OperatorsJobsTest extends Administered {
    private static final Selection ALL = Selection.of(ORDERS_ID);
    private static final Selection DEAD = Selection.of(DEAD_ORDERS_ID);
    private static final Address PRICES_ADDRESS = Address.topic("prices");

    @Test
    void aPurgeTakesDelayedMessagesTooAndLeavesThoseInFlight() throws Exception {
        given(ORDERS, "held", "waits");
        broker.context().createProducer().setDeliveryDelay(3_600_000).send(ORDERS, "delayed");
        Feed feed = strictFeed(broker.link(), "orders");
        assertThat(feed.fetch()).isNotNull();
        feed.close();

        assertThat(run(Job.purge(ALL)).changed()).isEqualTo(2);

        broker.restart();
        assertThat(textsIn(ORDERS_ID)).containsExactly("held");
    }

    @Test
    void aJobTakesOnlyWhatIsSelectedAndNoMoreThanItsLimit() throws Exception {
        givenNumbered(ORDERS, numbered(6));

        run(Job.purge(ALL.withIds(List.of(messagesIn(ALL).get(2).id()))));
        run(Job.move(ALL.withSelector("n > 0"), "invoices").atMost(2));

        assertThat(operator().backlog(ORDERS_ID).traffic().removed()).isEqualTo(3);
        broker.restart();
        assertThat(contentOf(ORDERS)).containsExactly("0", "4", "5");
        assertThat(contentOf(INVOICES)).containsExactly("1", "3");
    }

    @Test
    void aMovedMessageIsAsItWas() throws Exception {
        JMSProducer producer = broker.context()
                .createProducer()
                .setProperty("traceparent", "00-1-2-01")
                .setPriority(7);
        producer.setTimeToLive(7_200_000).setDeliveryDelay(3_600_000).send(ORDERS, "delayed");
        producer.setDeliveryDelay(0)
                .setDeliveryMode(DeliveryMode.NON_PERSISTENT)
                .send(ORDERS, "fleeting");
        eventually(() -> assertThat(messagesIn(ALL)).hasSize(2));
        List<MessageInfo> before = messagesIn(ALL);

        run(Job.move(ALL, "invoices"));

        assertThat(messagesIn(Selection.of(INVOICES_ID))).isEqualTo(before);
    }

    @Test
    void aLongJobReportsProgressKeepsTheOrderAndLeavesLaterArrivals() throws Exception {
        givenNumbered(ORDERS, numbered(2100));
        List<Progress> steps = new ArrayList<>();

        operator().run(Job.move(ALL, "invoices"), progress -> {
            steps.add(progress);
            given(ORDERS, "later");
        });

        assertThat(steps)
                .extracting(Progress::total, Progress::changed, Progress::finished)
                .containsExactly(tuple(2100L, 1024L, false), tuple(2100L, 2048L, false), tuple(2100L, 2100L, true));
        assertThat(textsIn(ORDERS_ID)).containsExactly("later", "later", "later");
        assertThat(waitingIn(INVOICES)).isEqualTo(numbered(2100));
        assertThat(audit.all())
                .containsExactly(
                        "anonymous from HERE: move queue 'orders' to queue 'invoices': under way",
                        "anonymous from HERE: move queue 'orders' to queue 'invoices': done, 2100 changed, 0 skipped.");
    }

    @Test
    void aMoveThatRacesWithAConsumerAndAnotherMoveLosesAndCopiesNothing() throws Exception {
        givenNumbered(ORDERS, numbered(4000));
        Administration rival = Administration.of(broker.link());
        JMSContext context = broker.context(JMSContext.DUPS_OK_ACKNOWLEDGE);
        List<String> seen = Collections.synchronizedList(new ArrayList<>());

        context.createConsumer(ORDERS).setMessageListener(message -> seen.add(textOf(message)));
        Background<Progress> rivalry = Background.call(() -> rival.run(Job.move(ALL, "invoices"), progress -> {}));
        run(Job.move(ALL, "invoices"));
        rivalry.result();

        eventually(() -> assertThat(operator().backlog(ORDERS_ID).depth()).isZero());
        seen.addAll(waitingIn(INVOICES));
        assertThat(seen).hasSize(4000).doesNotHaveDuplicates();
    }

    @Test
    void aJobEndsWhenItIsCancelledOrItsLinkCloses() throws Exception {
        givenNumbered(ORDERS, numbered(2100));
        long cancelled = operator().begin(Job.purge(ALL)).jobId();
        operator().advance(cancelled);
        operator().cancel(cancelled);
        assertRefused(INVALID_DESTINATION, "has ended", () -> operator().advance(cancelled));
        try (Link link = broker.link()) {
            Administration.of(link).begin(Job.purge(ALL));
        }

        eventually(
                () -> assertThat(audit.all())
                        .endsWith(
                                "anonymous from HERE: purge queue 'orders': stopped because it was cancelled, 1024 changed, 0 skipped.",
                                "anonymous from HERE: purge queue 'orders': stopped because its connection closed, 0 changed, 0 skipped."));
        assertThat(operator().backlog(ORDERS_ID).depth()).isEqualTo(2100 - 1024);
    }

    @Test
    void aMoveNeedsAnotherQueueWithASoundName() throws Exception {
        given(ORDERS, "a");

        assertRefused(INVALID_DESTINATION, "already", () -> run(Job.move(ALL, "orders")));
        assertRefused(INVALID_DESTINATION, "cannot name", () -> run(Job.move(ALL, " ")));
    }

    @Test
    void aDeadLetterGoesBackAsItWasFirstSentButMarkedAsRedelivered() throws Exception {
        givenNumbered(ORDERS, List.of("a", "b", "c"));
        List<MessageInfo> sent = messagesIn(ALL);
        failOrders("shop.Late: a", "shop.Wrong: b", "shop.Late: c");

        assertThat(run(Job.redrive(DEAD.withException("shop.Late"))).changed()).isEqualTo(2);

        broker.restart();
        assertThat(messagesIn(ALL))
                .allMatch(message -> message.deliveryCount() == 2)
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("deliveryCount")
                .containsExactly(sent.get(0), sent.get(2));
        assertThat(textsIn(DEAD_ORDERS_ID)).containsExactly("b");
        assertThat(Texts.takeCounted(broker.context().createConsumer(ORDERS), 2))
                .containsExactly("a#2", "c#2");
    }

    @Test
    void aMoveKeepsTheMarkOfAMessageThatWasSeenAndAddsNoOther() throws Exception {
        given(ORDERS, "seen", "unseen");
        try (JMSContext context = broker.context(JMSContext.SESSION_TRANSACTED)) {
            Texts.take(context.createConsumer(ORDERS), 1);
        }

        run(Job.move(ALL, "invoices"));

        broker.restart();
        JMSContext context = broker.context();
        assertThat(Texts.takeCounted(context.createConsumer(context.createQueue("invoices")), 2))
                .containsExactly("seen#2", "unseen#1");
    }

    @Test
    void aSubscriptionsDeadLetterGoesBackToItAloneThoughOthersShareItsName() throws Exception {
        Link link = broker.link();
        Feed failing = strictFeed(link, PRICES_ADDRESS, terms("shop", true, true));
        strictFeed(link, PRICES_ADDRESS, terms("bank", true, true));
        strictFeed(link, PRICES_ADDRESS, terms("shop", false, true));
        operator().create(Address.queue("prices.audit"));
        given(PRICES, "a");
        fail(link, failing, "shop.Late");

        run(Job.redrive(Selection.of(BacklogId.queue("DLQ.prices.audit"))));

        assertThat(operator().backlogs(BacklogQuery.ALL).rows())
                .extracting(row -> row.id().toString(), BacklogInfo::depth)
                .containsExactlyInAnyOrder(
                        tuple("durable subscription 'audit' of client 'shop'", 1L),
                        tuple("durable subscription 'audit' of client 'bank'", 1L),
                        tuple("shared subscription 'audit' of client 'shop'", 1L),
                        tuple("queue 'prices.audit'", 0L),
                        tuple("queue 'DLQ.prices.audit'", 0L));
    }

    @Test
    void aDeadLetterWaitsUntilItsBeanSubscribesAgain() throws Exception {
        Link link = broker.link();
        Feed feed = strictFeed(link, PRICES_ADDRESS, terms("", false, false));
        given(PRICES, "a");
        fail(link, feed, "shop.Late");
        feed.close();
        Job job = Job.redrive(Selection.of(BacklogId.queue("DLQ.prices.audit")));

        Progress tooEarly = run(job);
        Feed successor = strictFeed(link, PRICES_ADDRESS, terms("", false, false));

        assertThat(tooEarly).extracting(Progress::changed, Progress::skipped).containsExactly(0L, 1L);
        assertThat(tooEarly.skipReason()).contains("The subscription 'prices.audit' has ended");
        assertThat(run(job).changed()).isOne();
        assertThat(successor.fetch()).isNotNull();
    }

    @Test
    void aTopicsMessageThatWasMovedToAQueueAndDiedThereGoesBackToThatQueue() throws Exception {
        Link link = broker.link();
        Feed feed = strictFeed(link, PRICES_ADDRESS, terms("shop", true, false));
        given(PRICES, "a");
        fail(link, feed, "shop.Late");
        run(Job.move(Selection.of(BacklogId.queue("DLQ.prices.audit")), "orders"));
        failOrders("shop.Late");

        run(Job.redrive(DEAD));

        assertThat(textsIn(ORDERS_ID)).containsExactly("a");
    }

    @Test
    void aDeadLetterStaysIfItsSubscriptionHasASelectorNowThatTurnsItDown() throws Exception {
        Link link = broker.link();
        Feed feed = strictFeed(link, PRICES_ADDRESS, terms("shop", true, false));
        given(PRICES, "a");
        fail(link, feed, "shop.Late");
        feed.close();
        broker.contextOf("shop").createDurableConsumer(PRICES, "audit", "n = 1", false);

        Progress outcome = run(Job.redrive(Selection.of(BacklogId.queue("DLQ.prices.audit"))));

        assertThat(outcome.changed()).isZero();
        assertThat(outcome.skipReason()).contains("no longer selects it");
    }

    @Test
    void whatIsNoDeadLetterStays() throws Exception {
        given(ORDERS, "a");

        assertThat(run(Job.redrive(ALL)).skipReason()).contains("no dead letter");
        assertThat(textsIn(ORDERS_ID)).containsExactly("a");
    }

    private static SubscriptionTerms terms(String clientId, boolean durable, boolean shared) {
        return new SubscriptionTerms(
                new SubscriptionName(clientId, "audit"), durable, shared, SubscriptionTerms.NO_ORIGIN);
    }
}
