package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static io.ferrymq.behaviour.fixture.Waits.resultOf;
import static io.ferrymq.behaviour.network.Rig.INVOICES;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.behaviour.fixture.Waits;
import io.ferrymq.jms.channel.Channel;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.message.Address;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.Queue;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrefetchTest extends BehindProxy {
    private static final int COUNT = 2000;

    @Test
    void prefetchedMessagesThatNobodySawCountNoAttempt() {
        fill(DeliveryMode.PERSISTENT);
        try (JMSContext hasty = client().context(JMSContext.DUPS_OK_ACKNOWLEDGE)) {
            take(hasty.createConsumer(ORDERS), COUNT / 2);
        }

        assertThat(takeCounted(anotherConsumer(), COUNT / 2)).isEqualTo(firstDeliveriesFrom(COUNT / 2));
    }

    @Test
    void aConsumerThatHasSlowedDownHoldsNothingBackFromAnIdleOne() {
        fill(DeliveryMode.PERSISTENT);
        take(client().context(JMSContext.DUPS_OK_ACKNOWLEDGE).createConsumer(ORDERS), COUNT / 2);

        assertThat(takeCounted(anotherConsumer(), COUNT / 2))
                .containsExactlyInAnyOrderElementsOf(firstDeliveriesFrom(COUNT / 2));
    }

    @Test
    void aListenerThatIsStuckHoldsOnlyTheMessageThatItHas() {
        fill(DeliveryMode.PERSISTENT);
        CompletableFuture<Void> stuck = new CompletableFuture<>();
        CompletableFuture<Void> release = new CompletableFuture<>();
        client().context(JMSContext.DUPS_OK_ACKNOWLEDGE).createConsumer(ORDERS).setMessageListener(message -> {
            if (textOf(message).equals("999") && stuck.complete(null)) {
                release.join();
            }
        });
        rig.closeLater(() -> release.complete(null));
        resultOf(stuck);

        assertThat(takeCounted(anotherConsumer(), COUNT - 1000))
                .containsExactlyInAnyOrderElementsOf(firstDeliveriesFrom(1000));
    }

    @Test
    void listenersThatKeepEachOtherWaitingAllGetTheirTurns() {
        rig.direct().given(ORDERS, "a", "b", "c", "d");
        rig.direct().given(INVOICES, "a", "b", "c", "d");
        JMSContext context = client().context();
        context.setAutoStart(false);
        List<Queue> turns = new CopyOnWriteArrayList<>();
        for (Queue queue : List.of(ORDERS, INVOICES)) {
            context.createConsumer(queue).setMessageListener(message -> {
                // Longer than a message stays untaken before it goes back to the broker.
                Waits.awaitClock(System.currentTimeMillis() + 200);
                turns.add(queue);
            });
        }

        context.start();

        Waits.eventually(() -> assertThat(turns).hasSizeGreaterThanOrEqualTo(4));
        assertThat(List.copyOf(turns).subList(0, 4)).contains(ORDERS, INVOICES);
    }

    @Test
    void whatWasPrefetchedOnALostConnectionWakesNobody() throws Exception {
        rig.direct().given(ORDERS, "a");
        Channel channel = Channel.open(BrokerUrl.parse(proxy.url()), Credentials.NONE);
        rig.closeLater(channel::close);
        Semaphore wakings = new Semaphore(0);
        Feed feed = channel.link().openFeed(Parts.feedOf(Address.queue("orders"), ""), wakings::release);
        feed.watch();
        wakings.acquire();
        beginOutage();
        wakings.drainPermits();

        feed.watch();

        assertThat(wakings.availablePermits()).isZero();
        proxy.admit();
        Waits.eventually(() -> assertThat(wakings.availablePermits()).isPositive());
    }

    /** This is how a bean consumes, in a server whose threads are busy. */
    @Test
    void aConsumerThatComesOnlyAfterItsMessageHasGoneBackStillGetsIt() throws Exception {
        rig.direct().given(ORDERS, "a", "b");
        Channel channel = Channel.open(BrokerUrl.parse(proxy.url()), Credentials.NONE);
        rig.closeLater(channel::close);
        CompletableFuture<Void> woken = new CompletableFuture<>();
        Feed feed = channel.link().openFeed(Parts.feedOf(Address.queue("orders"), ""), () -> woken.complete(null));
        JMSContext onlooker = rig.direct().context();

        feed.watch();
        resultOf(woken);
        Waits.eventually(() -> assertThat(Texts.browse(onlooker, ORDERS)).containsExactly("a", "b"));

        assertThat(feed.poll()).isNotNull();
        assertThat(feed.poll()).isNotNull();
        assertThat(feed.poll()).isNull();
    }

    @ParameterizedTest
    @ValueSource(ints = {JMSContext.AUTO_ACKNOWLEDGE, JMSContext.DUPS_OK_ACKNOWLEDGE})
    void nonPersistentMessagesAreNeverDeliveredTwice(int sessionMode) {
        fill(DeliveryMode.NON_PERSISTENT);
        JMSContext context = client().context(sessionMode);
        JMSConsumer consumer = context.createConsumer(ORDERS);
        List<String> received = new ArrayList<>();

        for (int cuts = 0; cuts < 5; cuts++) {
            received.addAll(take(consumer, 100));
            briefOutage();
        }
        received.addAll(drain(context.createProducer(), ORDERS, consumer));

        assertThat(received).doesNotHaveDuplicates().map(Integer::valueOf).isSorted();
    }

    @Test
    void nonPersistentMessagesAreNeverSentTwice() {
        JMSContext context = client().context();
        JMSProducer producer = context.createProducer().setDeliveryMode(DeliveryMode.NON_PERSISTENT);

        for (int i = 0; i < COUNT; i++) {
            producer.send(ORDERS, Integer.toString(i));
            if (i % 400 == 200) {
                briefOutage();
            }
        }

        assertThat(drain(context, ORDERS))
                .doesNotHaveDuplicates()
                .map(Integer::valueOf)
                .isSorted()
                .endsWith(COUNT - 1);
    }

    private void fill(int deliveryMode) {
        JMSContext context = rig.direct().context(JMSContext.SESSION_TRANSACTED);
        send(context.createProducer().setDeliveryMode(deliveryMode), ORDERS, numbered(COUNT));
        context.commit();
    }

    private JMSConsumer anotherConsumer() {
        return rig.direct().context(JMSContext.DUPS_OK_ACKNOWLEDGE).createConsumer(ORDERS);
    }

    private static List<String> firstDeliveriesFrom(int first) {
        return IntStream.range(first, COUNT).mapToObj(number -> number + "#1").toList();
    }
}
