package io.ferrymq.behaviour.stomp;

import static io.ferrymq.behaviour.network.Rig.INVOICES;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static io.ferrymq.behaviour.network.Rig.PRICES;
import static io.ferrymq.behaviour.stomp.StompClient.TO_ORDERS;
import static io.ferrymq.behaviour.stomp.StompClient.TO_PRICES;
import static io.ferrymq.behaviour.stomp.StompClient.frame;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.faults.BrokerProcess;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.Test;

/** Subscriptions, acknowledgements, transactions and receipts. */
class StompDeliveryTest extends StompBehaviour {
    private static final String TO_INVOICES = "destination:/queue/invoices";
    private static final String INDIVIDUAL = "ack:client-individual";
    private static final String IN_T = "transaction:t";

    @Test
    void pipelinedSendsAreAnsweredInOrderAndAnAutomaticSubscriberConsumesThem() throws Exception {
        start();
        List<String> texts = Texts.numbered(2500);
        StompClient client = connect();

        client.write(texts.stream()
                .map(text -> frame("SEND", text, TO_ORDERS, "receipt:" + text)
                        + frame("SEND", text, TO_PRICES, "persistent:false", "receipt:quick" + text))
                .collect(Collectors.joining()));

        for (String text : texts) {
            assertThat(client.expect("RECEIPT").header("receipt-id")).isEqualTo(text);
            assertThat(client.expect("RECEIPT").header("receipt-id")).isEqualTo("quick" + text);
        }
        client.tell("SUBSCRIBE", "id:1", TO_ORDERS, "receipt:first");
        client.expect("RECEIPT");
        assertThat(client.texts(texts.size())).isEqualTo(texts);
        client.disconnect();
        assertThat(rig.direct().contentOf(ORDERS)).isEmpty();
    }

    @Test
    void whatAReceiptHasVouchedForOutlivesAKill() throws Exception {
        BrokerProcess broker = rig.process("--stomp", "127.0.0.1:0").start();
        StompClient client = connectTo(broker);
        client.write(frame("SEND", "consumed", TO_ORDERS) + frame("SEND", "kept", TO_ORDERS));
        client.call("SUBSCRIBE", "id:1", TO_ORDERS, INDIVIDUAL);
        client.tell("ACK", client.receive().id());

        client.call("BEGIN", IN_T);
        broker.kill();

        start();
        assertThat(rig.direct().contentOf(ORDERS)).containsExactly("kept");
    }

    @Test
    void clientModeAcknowledgesAllBeforeAndIndividualModeOnlyOne() throws Exception {
        start();
        rig.direct().given(ORDERS, "a", "b", "c");
        rig.direct().given(INVOICES, "a", "b", "c");
        StompClient cumulative = subscriber(TO_ORDERS, "ack:client");
        StompClient individual = subscriber(TO_INVOICES, INDIVIDUAL);

        cumulative.call("ACK", cumulative.receive(3).get(1).id());
        individual.call("ACK", "id:" + individual.receive(3).get(1).header("message-id"));
        cumulative.disconnect();
        individual.close();

        awaitNoStompConnection();
        JMSContext java = rig.direct().context();
        assertThat(Texts.takeCounted(java.createConsumer(ORDERS), 1)).containsExactly("c#2");
        assertThat(Texts.takeCounted(java.createConsumer(INVOICES), 2)).containsExactly("a#2", "c#2");
    }

    @Test
    void aNackBringsTheMessageBackUntilThePolicyMakesADeadLetterOfIt() throws Exception {
        start(rig.config("queue.orders.maxDeliveryAttempts=2"));
        rig.direct().given(ORDERS, "poison");
        StompClient client = subscriber(TO_ORDERS, INDIVIDUAL);

        client.call("NACK", client.receive().id());
        Reply again = client.receive();
        client.call("NACK", again.id());

        assertThat(again.headers()).containsEntry("redelivered", "true").containsEntry("JMSXDeliveryCount", "2");
        assertThat(subscriber("destination:/queue/DLQ.orders").receive().headers())
                .containsEntry("JMS_FerryFailure", "A STOMP client sent NACK.");
    }

    @Test
    void noMoreThanThePrefetchIsUnacknowledgedAndUnsubscribingGivesThatBack() throws Exception {
        start();
        rig.direct().given(ORDERS, "a", "b", "c", "d");
        StompClient client = subscriber(TO_ORDERS, INDIVIDUAL, "activemq.prefetchSize:2");
        List<Reply> first = client.receive(2);
        assertThat(client.textsSoFar()).isEmpty();

        client.call("ACK", first.get(0).id());
        assertThat(client.textsSoFar()).containsExactly("c");
        client.call("UNSUBSCRIBE", "id:1");
        client.tell("ACK", first.get(1).id());

        assertThat(rig.direct().contentOf(ORDERS)).containsExactly("b", "c", "d");
        client.tell("ACK", first.get(1).id(), "receipt:late");
        assertThat(client.assertRefused("awaits").header("receipt-id")).isEqualTo("late");
    }

    @Test
    void aQueuesSubscribersShareABurstAndAGroupStaysWithOne() throws Exception {
        start();
        StompClient client = subscriber(TO_ORDERS, "ack:client");
        client.call("SUBSCRIBE", "id:2", TO_ORDERS, "ack:client");

        client.write(frame("SEND", "any", TO_ORDERS).repeat(10));
        List<Reply> shared = client.receive(10);
        client.write(frame("SEND", "grouped", TO_ORDERS, "JMSXGroupID:g").repeat(10));

        assertThat(shared)
                .filteredOn(one -> one.header("subscription").equals("1"))
                .hasSizeBetween(4, 6);
        assertThat(client.receive(10).stream()
                        .map(one -> one.header("subscription"))
                        .distinct())
                .hasSize(1);
    }

    @Test
    void aQuickSubscriberThatFillsUpLeavesTheRestOfABurstToOthers() throws Exception {
        start();
        StompClient quick = subscriber(TO_ORDERS, "ack:client", "activemq.prefetchSize:3");
        String pair = frame("SEND", "", TO_ORDERS, "persistent:false").repeat(2);
        for (int round = 0; round < 100; round++) {
            quick.write(pair);
            quick.call("ACK", quick.receive(2).get(1).id());
        }
        StompClient other = subscriber(TO_ORDERS, "ack:client", "activemq.prefetchSize:2");

        other.write(frame("SEND", "job", TO_ORDERS).repeat(5));

        assertThat(quick.texts(3)).containsOnly("job");
        assertThat(other.texts(2)).containsOnly("job");
    }

    @Test
    void aTransactionSendsAndAcknowledgesAllOrNothing() throws Exception {
        start();
        rig.direct().given(ORDERS, "a", "b");
        StompClient client = subscriber(TO_ORDERS, INDIVIDUAL);
        List<Reply> orders = client.receive(2);
        List<String> invoices = Texts.numbered(7, 100_000);

        for (String ending : List.of("ABORT", "COMMIT")) {
            client.call("BEGIN", IN_T);
            client.call("ACK", orders.get(0).id(), IN_T);
            client.call("NACK", orders.get(1).id(), IN_T);
            for (String invoice : invoices) {
                client.send(invoice, TO_INVOICES, IN_T);
            }
            assertThat(client.textsSoFar()).isEmpty();
            assertThat(rig.direct().contentOf(INVOICES)).isEmpty();
            client.call(ending, IN_T);
        }

        assertThat(client.receive().text()).isEqualTo("b");
        client.disconnect();
        assertThat(rig.direct().contentOf(INVOICES).equals(invoices)).isTrue();
        assertThat(rig.direct().contentOf(ORDERS)).containsExactly("b");
    }

    @Test
    void aTransactionMayExceedThePrefetchAndEndsWithItsConnection() throws Exception {
        start();
        rig.direct().given(ORDERS, "a", "b");
        StompClient client = subscriber(TO_ORDERS, "ack:client", "activemq.prefetchSize:1");
        client.call("BEGIN", IN_T);
        client.call("ACK", client.receive().id(), IN_T);
        client.call("ACK", client.receive().id(), IN_T);
        client.send("never", TO_ORDERS, IN_T);

        client.disconnect();

        assertThat(rig.direct().contentOf(ORDERS)).containsExactly("a", "b");
    }

    @Test
    void selectorsCompareHeadersAsNumbersAndTopicsTakeWildcards() throws Exception {
        start();
        StompClient client = subscriber(TO_ORDERS, "selector:amount > 100 AND rush = TRUE AND region = '7'");
        StompClient listener = subscriber("destination:/topic/prices.>");

        client.send("small", TO_ORDERS, "amount:99.5", "rush:true", "region:7");
        client.send("large", TO_ORDERS, "amount:1000", "rush:true", "region:7");
        client.send("price", "destination:/topic/prices.eu.tea");

        assertThat(client.receive().text()).isEqualTo("large");
        assertThat(listener.receive().header("destination")).isEqualTo("/topic/prices.eu.tea");
    }

    @Test
    void aDurableSubscriptionOutlivesARestartUntilItIsNamedInAnUnsubscribe() throws Exception {
        start();
        String[] durable = {"id:1", TO_PRICES, "activemq.subscriptionName:audit", "activemq.noLocal:true"};
        StompClient client = connect("client-id:shop");
        client.call("SUBSCRIBE", durable);
        client.call("UNSUBSCRIBE", "id:1");
        client.send("own", TO_PRICES);
        connect().send("kept", TO_PRICES);
        rig.stop();
        start();

        client = connect("client-id:shop");
        client.call("SUBSCRIBE", durable);
        assertThat(client.receive().text()).isEqualTo("kept");
        client.call("UNSUBSCRIBE", "id:1", "activemq.subscriptionName:audit");

        connect().send("missed", TO_PRICES);
        client.call("SUBSCRIBE", durable);
        connect().send("new", TO_PRICES);
        assertThat(client.receive().text()).isEqualTo("new");
    }

    @Test
    void aDurableSubscriptionWithoutAClientIdIsShared() throws Exception {
        start();
        String[] durable = {TO_PRICES, "durable-subscription-name:audit", INDIVIDUAL, "activemq.prefetchSize:1"};
        StompClient one = subscriber(durable);
        StompClient two = subscriber(durable);

        rig.direct().given(PRICES, "a", "b");

        assertThat(List.of(one.receive().text(), two.receive().text())).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void aBrowserTakesNothing() throws Exception {
        start();
        StompClient client = connect();
        List<String> texts = Texts.numbered(300);
        client.write(texts.stream().map(text -> frame("SEND", text, TO_ORDERS)).collect(Collectors.joining()));

        client.call("SUBSCRIBE", "id:1", TO_ORDERS, "browser:true");

        assertThat(client.texts(texts.size())).isEqualTo(texts);
        assertThat(client.receive().header("browser")).isEqualTo("end");
        client.call("SUBSCRIBE", "id:2", TO_ORDERS);
        assertThat(client.texts(texts.size())).isEqualTo(texts);
    }

    @Test
    void aSubscriberThatStopsReadingLeavesTheBacklogToOthersAndLaterCarriesOn() throws Exception {
        start();
        StompClient stalled = subscriber(TO_ORDERS);
        StompClient producer = connect();
        int count = 40;
        for (int n = 0; n < count; n++) {
            producer.write(frame("SEND", "x".repeat(500_000), TO_ORDERS, "content-length:500000", "persistent:false"));
        }
        producer.send("last", TO_ORDERS, "persistent:false");

        StompClient other = subscriber(TO_ORDERS);
        int taken = 0;
        while (!other.receive().text().equals("last")) {
            taken++;
        }

        assertThat(taken).isPositive();
        assertThat(stalled.receive(count - taken)).hasSize(count - taken);
        assertThat(stalled.textsSoFar()).isEmpty();
    }

    @Test
    void slowWritersAndReadersOfMoreThanTheHeapTakeTurnsAndHoldUpNoSmallMessage() throws Exception {
        BrokerProcess broker =
                rig.process("--stomp", "127.0.0.1:0").withHeap("80m").start();
        int count = 16;
        int size = 6 << 20;
        byte[] large = frame("SEND", "x".repeat(size), TO_ORDERS, "content-length:" + size, "receipt:1")
                .getBytes(UTF_8);
        List<StompClient> clients = new ArrayList<>();
        while (clients.size() < count) {
            clients.add(connectTo(broker));
        }

        allAtOnce(clients, client -> {
            client.write(large);
            client.expect("RECEIPT");
        });
        for (StompClient client : clients) {
            client.call("SUBSCRIBE", "id:1", TO_ORDERS, INDIVIDUAL, "activemq.prefetchSize:1");
        }
        StompClient other = connectTo(broker);
        other.call("SUBSCRIBE", "id:1", TO_INVOICES);
        other.send("small", TO_INVOICES);

        assertThat(other.receive().text()).isEqualTo("small");
        allAtOnce(
                clients,
                client -> assertThat(client.receive().body().remaining()).isEqualTo(size));
        assertThat(broker.output()).doesNotContain("OutOfMemoryError");
    }

    private StompClient connectTo(BrokerProcess broker) throws IOException {
        Socket socket = new Socket();
        // So that what a client has not read stays with the broker.
        socket.setReceiveBufferSize(64 * 1024);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), broker.portOf("stomp")));
        return rig.closeLater(new StompClient(socket)).connect();
    }

    private static void allAtOnce(List<StompClient> clients, ThrowingConsumer<StompClient> action) {
        clients.stream()
                .map(client -> Background.run(() -> action.accept(client)))
                .toList()
                .forEach(Background::result);
    }
}
