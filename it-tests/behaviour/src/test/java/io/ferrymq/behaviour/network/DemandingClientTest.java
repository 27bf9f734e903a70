package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.network.Parts.feedOf;
import static io.ferrymq.behaviour.network.Parts.messageTo;
import static io.ferrymq.behaviour.network.Rig.INVOICES;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static io.ferrymq.behaviour.network.Rig.PRICES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.behaviour.fixture.Waits;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.link.TemporaryKey;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.Ref;
import io.ferrymq.protocol.wire.Request;
import io.ferrymq.protocol.wire.WireUnit;
import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidClientIDRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Whatever clients ask for within the protocol, the broker's memory stays bounded and the others are served. */
class DemandingClientTest {
    private static final int MIB = 1 << 20;
    private static final int MOST_OF_A_KIND = 50_000;
    private static final Command BROWSE = new Command.Browse(Address.queue("invoices"), "", Page.Bookmark.FRONT);

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aClientThatDoesNotReadHarmsNoOneAndGetsItsRepliesWhenItDoes() throws Exception {
        BrokerProcess broker = smallBroker();
        JMSContext bystander = rig.client(broker.url(), "reconnectTimeout=0").context();
        List<String> texts = numbered(200, 60_000);
        send(bystander.createProducer(), INVOICES, texts.subList(0, 20));
        RawClient deaf = rig.rawClient(broker.port());
        deaf.call(new Command.OpenFeed(1, feedOf(Address.topic("prices"), "")));

        deaf.write(RawClient.frame(Request.NO_REPLY, new Command.Credit(1, 0, Integer.MAX_VALUE)));
        deaf.writeAll(Collections.nCopies(200, BROWSE));

        JMSConsumer subscriber = bystander.createConsumer(PRICES);
        send(bystander.createProducer(), PRICES, texts);
        assertThat(take(subscriber, texts.size()).equals(texts)).isTrue();
        assertThat(broker.output()).doesNotContain("OutOfMemory");
        assertThat(Stream.generate(deaf::read)
                        .filter(Event.Reply.class::isInstance)
                        .limit(200)
                        .count())
                .isEqualTo(200);
    }

    @Test
    void aClientThatIsBehindCountsAsAliveForAsLongAsItReads() throws Exception {
        rig.start();
        rig.direct().given(INVOICES, Texts.padded("large", 8 * MIB));
        RawClient slow = rig.closeLater(new RawClient(rig.port()));
        slow.write(RawClient.hello(250));
        slow.read();
        slow.call(new Command.ClaimClientId("slow"));
        Client rival = rig.client(rig.url(), "clientId=slow");

        // Few enough for one read, since any later one would be a sign of life too.
        slow.writeAll(Collections.nCopies(8, BROWSE));
        for (int read = 0; read < 30; read++) {
            Waits.awaitClock(System.currentTimeMillis() + 50);
            slow.skip(MIB);
        }

        assertThatThrownBy(rival::context).isInstanceOf(InvalidClientIDRuntimeException.class);
        Waits.eventuallySucceeds(rival::context);
    }

    @Test
    void largeMessagesFromManyClientsAtOnceWaitTheirTurnInsteadOfFillingTheHeap() throws Exception {
        BrokerProcess broker = smallBroker();
        byte[] body = new byte[6 * MIB];
        List<JMSContext> clients = Stream.generate(rig.client(broker.url(), "reconnectTimeout=0")::context)
                .limit(20)
                .toList();

        clients.stream()
                .map(client -> Background.run(() -> client.createProducer().send(PRICES, body)))
                .toList()
                .forEach(Background::result);

        assertThat(broker.output()).doesNotContain("OutOfMemory");
    }

    @Test
    void manyClientsThatStopReadingLargeMessagesFillNoHeapAndHoldUpNoSmallOne() throws Exception {
        BrokerProcess broker = smallBroker();
        JMSContext bystander = rig.client(broker.url(), "reconnectTimeout=0").context();
        List<RawClient> deaf = new ArrayList<>();
        for (int count = 0; count < 12; count++) {
            bystander.createProducer().send(ORDERS, new byte[8 * MIB]);
            deaf.add(rig.rawClient(broker.port()));
            deaf.get(count).call(new Command.OpenFeed(1, feedOf(Address.queue("orders"), "")));
        }
        for (RawClient client : deaf) {
            client.write(RawClient.frame(Request.NO_REPLY, new Command.Credit(1, 0, 1)));
        }

        send(bystander, INVOICES, "small");
        assertThat(take(bystander.createConsumer(INVOICES), 1)).containsExactly("small");
        JMSConsumer patient = bystander.createConsumer(ORDERS);
        for (RawClient client : deaf) {
            client.close();
        }
        for (int count = 0; count < deaf.size(); count++) {
            assertThat(Texts.next(patient).getBody(byte[].class)).hasSize(8 * MIB);
        }
        assertThat(broker.output()).doesNotContain("OutOfMemory", "heap");
    }

    @Test
    void aClientThatWaitsForRoomIsNotTakenForDeadAndGoesOnWhenTheOtherHasLeft() throws Exception {
        BrokerProcess broker = smallBroker();
        RawClient stalled = rig.rawClient(broker.port());
        stalled.writeAllButTheLastFragmentOf(16 * MIB);
        stalled.call(new Command.Heartbeat());
        JMSContext waiting =
                rig.client(broker.url(), "heartbeat=250", "reconnectTimeout=0").context();

        CompletableFuture<?> sending =
                CompletableFuture.runAsync(() -> waiting.createProducer().send(ORDERS, new byte[MIB]));
        rig.client(broker.url()).given(INVOICES, "small");
        await().during(Duration.ofMillis(1500)).until(() -> !sending.isDone());
        stalled.close();

        Waits.resultOf(sending);
    }

    @Test
    void anAddressCanHaveOnlySoManyConnectionsThatHaveNotLoggedIn() throws Exception {
        rig.start();
        JMSContext known = rig.direct().context();
        List<RawClient> silent = new ArrayList<>();
        while (silent.size() < 128) {
            silent.add(rig.closeLater(new RawClient(rig.port())));
        }

        Waits.eventually(() -> assertThatThrownBy(rig.client(rig.url(), "connectTimeout=0")::context)
                .hasMessageContaining("Cannot connect"));
        send(known, ORDERS, "a");
        silent.get(0).close();
        assertThat(rig.direct().contentOf(ORDERS)).containsExactly("a");
    }

    @Test
    void aLongSearchForOneConsumerLetsLaterRequestsThrough() throws Exception {
        rig.start();
        JMSContext filler = rig.direct().context(JMSContext.SESSION_TRANSACTED);
        JMSProducer producer = filler.createProducer().setDeliveryMode(DeliveryMode.NON_PERSISTENT);
        send(producer, ORDERS, numbered(20_000));
        producer.setProperty("size", 2).send(ORDERS, "wanted");
        filler.commit();
        RawClient client = rig.rawClient(rig.port());
        client.call(new Command.OpenFeed(1, feedOf(Address.queue("orders"), "size > 1")));

        long fetch = client.writeAll(List.of(new Command.Fetch(1), new Command.Heartbeat()));

        assertThat(client.read()).hasFieldOrPropertyWithValue("number", fetch + 1);
        assertThat(client.read()).isInstanceOf(Event.Deliver.class);
        assertThat(client.read()).hasFieldOrPropertyWithValue("number", fetch);
    }

    @Test
    void aConnectionHasALimitOfConsumers() throws Exception {
        assertLimited(
                feed -> new Command.OpenFeed(feed, feedOf(Address.queue("queue." + feed), "")),
                new Command.CloseFeed(0),
                "50000 consumers");
    }

    @Test
    void aConnectionHasALimitOfTemporaryDestinations() throws Exception {
        IntFunction<TemporaryKey> keys = number -> new TemporaryKey(false, new UUID(0, number));

        assertLimited(
                number -> new Command.CreateTemporary(keys.apply(number)),
                new Command.DeleteTemporary(keys.apply(0).address()),
                "50000 temporary destinations");
    }

    @Test
    void refusedMessagesOfOpenTransactionsDoNotPileUpAndStillFailTheirCommits() throws Exception {
        BrokerProcess broker = rig.process().withHeap("32m").start();
        RawClient client = rig.closeLater(new RawClient(broker.port()));
        long token = client.logIn().token();
        EncodedMessage refused = messageTo(Address.topic("prices.#"));
        int count = 50_000;

        client.callAll(IntStream.range(0, count)
                .mapToObj(id -> new Command.Stage(id, refused))
                .toList());

        assertThat(client.refusalOf(commitOf(new Ref(token, count - 1)))).contains("wildcard");
        assertThat(client.refusalOf(commitOf(new Ref(token, 0)))).contains("Part of the work");
    }

    @Test
    void aConnectionsSelectorsShareALimit() throws Exception {
        rig.start();
        RawClient client = rig.rawClient(rig.port());
        String selector = "name = '" + "x".repeat(99_991) + "'";
        IntFunction<Command> opening = feed -> new Command.OpenFeed(feed, feedOf(Address.queue("orders"), selector));
        client.callAll(IntStream.range(0, 20).mapToObj(opening).toList());

        assertThat(client.refusalOf(opening.apply(20))).contains("2000000 characters in all");

        client.call(new Command.CloseFeed(0));
        client.call(opening.apply(20));
    }

    private void assertLimited(IntFunction<Command> making, Command removingTheFirst, String limit) throws Exception {
        rig.start();
        RawClient client = rig.rawClient(rig.port());
        client.callAll(IntStream.range(0, MOST_OF_A_KIND).mapToObj(making).toList());

        assertThat(client.refusalOf(making.apply(MOST_OF_A_KIND))).contains(limit);

        client.call(removingTheFirst);
        client.call(making.apply(MOST_OF_A_KIND));
    }

    private BrokerProcess smallBroker() throws IOException {
        return rig.process("--memoryBudget", "8MiB").withHeap("96m").start();
    }

    private static Command commitOf(Ref staged) {
        return new Command.Commit(new WireUnit(List.of(staged), List.of(), List.of(), "", 0));
    }
}
