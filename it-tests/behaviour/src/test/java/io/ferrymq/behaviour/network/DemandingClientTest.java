package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.network.Rig.INVOICES;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static io.ferrymq.behaviour.network.Rig.PRICES;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.link.TemporaryKey;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.Ref;
import io.ferrymq.protocol.wire.Request;
import io.ferrymq.protocol.wire.WireUnit;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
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
        RawClient deaf = loggedIn(broker.port());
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
    void aLongSearchForOneConsumerLetsLaterRequestsThrough() throws Exception {
        rig.start();
        JMSContext filler = rig.direct().context(JMSContext.SESSION_TRANSACTED);
        JMSProducer producer = filler.createProducer().setDeliveryMode(DeliveryMode.NON_PERSISTENT);
        send(producer, ORDERS, numbered(20_000));
        producer.setProperty("size", 2).send(ORDERS, "wanted");
        filler.commit();
        RawClient client = loggedIn(rig.port());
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

    private void assertLimited(IntFunction<Command> making, Command removingTheFirst, String limit) throws Exception {
        rig.start();
        RawClient client = loggedIn(rig.port());
        client.callAll(IntStream.range(0, MOST_OF_A_KIND).mapToObj(making).toList());

        assertThat(client.refusalOf(making.apply(MOST_OF_A_KIND))).contains(limit);

        client.call(removingTheFirst);
        client.call(making.apply(MOST_OF_A_KIND));
    }

    private BrokerProcess smallBroker() throws IOException {
        return rig.process("--memoryBudget", "8MiB").withHeap("96m").start();
    }

    private RawClient loggedIn(int port) throws IOException {
        RawClient client = rig.closeLater(new RawClient(port));
        client.logIn();
        return client;
    }

    private static FeedRequest feedOf(Address source, String selector) {
        return new FeedRequest(
                source, selector, SubscriptionTerms.PLAIN, RetryPolicy.AT_ONCE, Ordering.SEQUENTIAL, true);
    }

    private static Command commitOf(Ref staged) {
        return new Command.Commit(new WireUnit(List.of(staged), List.of(), List.of(), "", 0));
    }

    private static EncodedMessage messageTo(Address destination) {
        Envelope envelope = new Envelope(UUID.randomUUID(), 0, destination, true, 4, 0, 0, 0);
        return EncodedMessage.encode(envelope, Labels.NONE, Map.of(), BodyType.TEXT, ByteBuffer.allocate(0));
    }
}
