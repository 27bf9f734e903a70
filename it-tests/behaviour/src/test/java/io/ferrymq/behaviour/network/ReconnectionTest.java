package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.behaviour.fixture.Waits.eventuallySucceeds;
import static io.ferrymq.behaviour.fixture.Waits.resultOf;
import static io.ferrymq.behaviour.network.Rig.INVOICES;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static io.ferrymq.behaviour.network.Rig.PRICES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.DataDirectory;
import io.ferrymq.behaviour.fixture.Recorder;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.faults.CommandCode;
import jakarta.jms.Connection;
import jakarta.jms.InvalidClientIDRuntimeException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReconnectionTest extends BehindProxy {
    @Test
    void aBlockedReceiveAndAListenerCarryOnAfterABrokerRestart() throws Exception {
        JMSContext context = client().context();
        Recorder recorder = new Recorder();
        client().context().createConsumer(INVOICES).setMessageListener(recorder);
        JMSConsumer consumer = context.createConsumer(ORDERS);
        Background<List<String>> receiving =
                Background.call(() -> takeCounted(consumer, 1)).awaitBlocked();

        rig.stop();
        rig.start();
        rig.direct().given(ORDERS, "order");
        rig.direct().given(INVOICES, "invoice");

        assertThat(receiving.result()).containsExactly("order#1");
        assertThat(recorder.take(1)).containsExactly("invoice#1");
    }

    @Test
    void durableSubscriptionsComeBackWithWhatWasPublishedMeanwhile() {
        JMSContext context = client("clientId=shop").context();
        JMSConsumer unshared = context.createDurableConsumer(PRICES, "unshared");
        JMSConsumer shared = context.createSharedDurableConsumer(PRICES, "shared");

        beginOutage();
        rig.direct().given(PRICES, "a", "b");
        proxy.admit();

        assertThat(take(unshared, 2)).containsExactly("a", "b");
        assertThat(take(shared, 2)).containsExactly("a", "b");
    }

    @Test
    void plainAndSharedSubscriptionsComeBackWithTheirSelectors() {
        JMSContext context = client().context();
        JMSConsumer plain = context.createConsumer(PRICES, "wanted");
        JMSConsumer shared = context.createSharedConsumer(PRICES, "shared", "wanted");

        briefOutage();
        send(context, PRICES, "unwanted");
        context.createProducer().setProperty("wanted", true).send(PRICES, "wanted");

        assertThat(take(plain, 1)).containsExactly("wanted");
        assertThat(take(shared, 1)).containsExactly("wanted");
    }

    @Test
    void temporaryDestinationsComeBackUnderTheirNames() throws Exception {
        JMSContext context = client().context();
        TemporaryQueue queue = context.createTemporaryQueue();
        TemporaryTopic topic = context.createTemporaryTopic();
        JMSConsumer ofQueue = context.createConsumer(queue);
        JMSConsumer ofTopic = context.createConsumer(topic);

        rig.stop();
        rig.start();
        send(context, ORDERS, "waits for the reconnection");
        rig.direct().given(queue, "a");
        rig.direct().given(topic, "b");

        assertThat(take(ofQueue, 1)).containsExactly("a");
        assertThat(take(ofTopic, 1)).containsExactly("b");
    }

    @Test
    void whatWasClosedOrDeletedDuringAnOutageDoesNotComeBack() throws JMSException {
        JMSContext context = client().context();
        TemporaryQueue temporary = context.createTemporaryQueue();
        JMSConsumer subscriber = context.createSharedDurableConsumer(PRICES, "audit");

        beginOutage();
        subscriber.close();
        temporary.delete();
        proxy.admit();

        context.unsubscribe("audit");
        assertThatThrownBy(() -> rig.direct().given(temporary, "a"))
                .isInstanceOf(InvalidDestinationRuntimeException.class);
    }

    @Test
    void theClientIdComesBack() throws Exception {
        JMSContext context = client("clientId=shop").context();

        rig.stop();
        rig.start();
        send(context, ORDERS, "waits for the reconnection");

        assertThatThrownBy(rig.client(rig.url(), "clientId=shop")::context)
                .isInstanceOf(InvalidClientIDRuntimeException.class);
    }

    @Test
    void aConnectionWhoseClientIdWasTakenMeanwhileFailsAndSaysSo() {
        CompletableFuture<JMSException> failure =
                failureOf(client("clientId=shop").context());
        Client rival = rig.client(rig.url(), "clientId=shop");

        beginOutage();
        eventuallySucceeds(rival::context);
        proxy.admit();

        assertThat(resultOf(failure)).hasMessageContainingAll("client ID", "shop");
    }

    @Test
    void aCutWhileConsumersAreBeingRestoredOnlyDelaysThem() {
        JMSConsumer consumer = client().context().createConsumer(ORDERS);
        CompletableFuture<Void> secondCut = proxy.cutBeforeReplyTo(CommandCode.OPEN_FEED);

        proxy.cut();
        resultOf(secondCut);
        rig.direct().given(ORDERS, "a");

        assertThat(takeCounted(consumer, 1)).containsExactly("a#1");
    }

    @Test
    void connectionsThatAreLostAtOnceAreMadeAgainMoreAndMoreSlowly() {
        JMSContext context = client().context();
        context.createProducer().send(ORDERS, "a");
        List<CompletableFuture<Void>> cuts = Stream.generate(() -> proxy.cutBefore(CommandCode.SEND))
                .limit(6)
                .toList();
        long start = System.nanoTime();

        context.createProducer().send(ORDERS, "b");

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(200));
        assertThat(cuts).allMatch(CompletableFuture::isDone);
        assertThat(rig.direct().contentOf(ORDERS)).containsExactly("a", "b");
    }

    @Test
    void theExceptionListenerHearsOnlyOfFinalFailure() {
        JMSContext context = client("reconnectTimeout=1500").context();
        CompletableFuture<JMSException> failure = failureOf(context);
        JMSConsumer consumer = context.createConsumer(INVOICES);

        briefOutage();
        send(context, ORDERS, "a");
        assertThat(failure).isNotDone();

        beginOutage();
        assertThatThrownBy(consumer::receive).hasMessageContaining("Lost the connection");
        assertThat(resultOf(failure))
                .hasMessageContainingAll("Lost the connection to " + proxy.url(), "Cannot connect");
        assertThatThrownBy(() -> send(context, ORDERS, "b")).hasMessageContaining("Lost the connection");
    }

    @Test
    void aBrokerWithOtherDataIsNotTakenForTheSame() throws Exception {
        JMSContext context = client().context();
        CompletableFuture<JMSException> failure = failureOf(context);
        Path otherData = rig.closeLater(new DataDirectory()).path();
        BrokerProcess other = rig.closeLater(new BrokerProcess(otherData)).start();

        proxy.redirectTo(other.port());
        proxy.cut();

        assertThat(resultOf(failure)).hasMessageContaining("other data");
        assertThatThrownBy(() -> send(context, ORDERS, "a")).hasMessageContaining("other data");
        assertThat(rig.client(other.url()).contentOf(ORDERS)).isEmpty();
    }

    @Test
    void closeDoesNotWaitForABrokerThatIsDown() throws JMSException {
        Connection connection =
                client("reconnectTimeout=3600000", "clientId=shop").factory().createConnection();
        Session session = connection.createSession(JMSContext.SESSION_TRANSACTED);
        session.createTemporaryQueue();
        connection.start();
        rig.direct().given(ORDERS, "a");
        next(session.createConsumer(ORDERS));
        connection.createSession().createConsumer(INVOICES).setMessageListener(new Recorder());
        beginOutage();

        Background.run(connection::close).result();

        assertThat(rig.direct().contentOf(ORDERS)).containsExactly("a");
    }

    @Test
    void closeEndsASendThatWaitsForTheBroker() {
        JMSContext context = client("reconnectTimeout=3600000").context();
        CompletableFuture<Void> cut = proxy.cutBefore(CommandCode.SEND).thenRun(proxy::refuse);
        Background<Throwable> sending = Background.call(() -> catchThrowable(() -> send(context, ORDERS, "a")));
        resultOf(cut);

        Background.run(context::close).result();

        assertThat(sending.result()).hasFieldOrPropertyWithValue("errorCode", "OUTCOME_UNKNOWN");
    }

    /** The standard gives a running listener the full services of its connection until it returns. */
    @Test
    void closeWaitsForAListenerWhoseSendWaitsForTheBroker() {
        JMSContext context = client().context();
        CompletableFuture<Void> cut = proxy.cutBefore(CommandCode.SEND).thenRun(proxy::refuse);
        context.createConsumer(ORDERS).setMessageListener(message -> send(context, INVOICES, "a"));
        rig.direct().given(ORDERS, "a");
        resultOf(cut);

        Background<Void> closing = Background.run(context::close).awaitBlocked();
        proxy.admit();
        closing.result();

        assertThat(rig.direct().contentOf(INVOICES)).containsExactly("a");
    }

    @Test
    void theClientFindsOutThatTheBrokerHasGoneSilent() {
        JMSContext context = client("heartbeat=250", "reconnectTimeout=0").context();
        CompletableFuture<JMSException> failure = failureOf(context);

        proxy.goSilent();

        assertThat(resultOf(failure)).hasMessageContaining("missed its heartbeats");
    }

    @Test
    void afterSilenceTheNextAddressIsTriedFirst() {
        JMSContext context = rig.client(proxy.url() + ",127.0.0.1:" + rig.port(), "heartbeat=250")
                .context();

        proxy.goSilent();
        send(context, ORDERS, "a");

        assertThat(proxy.attempts()).isOne();
        assertThat(drain(context, ORDERS)).containsExactly("a");
    }

    @Test
    void theBrokerTakesItsMessagesBackFromAClientThatHasGoneSilent() {
        rig.direct().given(ORDERS, "a");
        next(client("heartbeat=250").context(JMSContext.SESSION_TRANSACTED).createConsumer(ORDERS));

        proxy.refuse();
        proxy.goSilent();

        assertThat(takeCounted(rig.direct().context().createConsumer(ORDERS), 1))
                .containsExactly("a#2");
    }

    @Test
    void heartbeatsKeepAnIdleConnectionOpen() {
        JMSContext context = client("heartbeat=250", "reconnectTimeout=0").context();
        long before = proxy.bytesRelayed();

        // A heartbeat each way is 18 bytes, and four missed ones would end the connection.
        eventually(() -> assertThat(proxy.bytesRelayed()).isGreaterThan(before + 6 * 18));

        assertThat(drain(context, ORDERS)).isEmpty();
    }
}
