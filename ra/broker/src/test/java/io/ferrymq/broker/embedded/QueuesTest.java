package io.ferrymq.broker.embedded;

import static io.ferrymq.protocol.link.BrokerException.Reason.INVALID_DESTINATION;
import static io.ferrymq.protocol.link.BrokerException.Reason.LIMIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.broker.BrokerFeed;
import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.transaction.BrokerReceipt;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Labels;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class QueuesTest extends LinkFixture {
    @Test
    void aTopicCannotBeBrowsed() {
        assertRefused(INVALID_DESTINATION, () -> contentOf(PRICES));
    }

    @Test
    void aMessageThatWasSetAsideDoesNotPassOneThatCameBack() throws BrokerException {
        given(ORDERS, "first");
        Feed feed = feed(ORDERS, RetryPolicy.AT_ONCE);
        UnitOfWork first = receiptOfNext(feed);
        feed.watch();
        given(ORDERS, "second");

        link.rollback(first).await();

        assertThat(textOf(feed.poll().message())).isEqualTo("first");
        assertThat(textOf(feed.poll().message())).isEqualTo("second");
    }

    @Test
    void theLongestNameHasADeadLetterQueueThatCanBeRead() throws BrokerException {
        Address longest = Address.queue("q".repeat(1000));
        given(longest, "poison");

        link.rollback(receiptOfNext(feed(longest, ONE_ATTEMPT))).await();

        assertThat(contentOf(Address.queue("DLQ." + longest.name()))).containsExactly("poison");
    }

    @Test
    void forgettingUnusedQueuesSparesThoseWithMessagesOrConsumers() throws BrokerException, IOException {
        Address used = Address.queue("used once");
        Address watched = Address.queue("watched");
        given(ORDERS, "with a consumer");
        given(used, "consumed");
        Feed orders = feed(ORDERS, RetryPolicy.AT_ONCE);
        UnitOfWork underWay = receiptOfNext(orders);
        orders.close();
        Feed usedOnce = feed(used, RetryPolicy.AT_ONCE);
        link.commit(receiptOfNext(usedOnce)).await();
        usedOnce.close();
        Feed watcher = feed(watched, RetryPolicy.AT_ONCE);

        crowdOutUnusedQueues();

        given(watched, "noticed");
        assertThat(textOf(watcher.poll().message())).isEqualTo("noticed");
        link.rollback(underWay).await();
        assertThat(contentOf(ORDERS)).containsExactly("with a consumer");
        given(used, "again");
        restart();
        assertThat(contentOf(used)).containsExactly("again");
    }

    @Test
    void forgettingUnusedQueuesSparesTheRoomThatIsKeptForABranch() throws BrokerException, IOException {
        restartWith(Map.of("queue.orders.maxMessages", "1"));
        link.prepare(BranchId.parse("1:01:02"), UnitOfWork.sending(message(ORDERS, "prepared")))
                .await();

        crowdOutUnusedQueues();

        assertRefused(LIMIT, () -> given(ORDERS, "one too many"));
    }

    @Test
    void aPersistentMessageOfASharedSubscriptionOutlivesTheConnectionThatItWasOn() throws BrokerException {
        SubscriptionTerms shared =
                new SubscriptionTerms(new SubscriptionName("", "shared"), false, true, SubscriptionTerms.NO_ORIGIN);
        FeedRequest request = new FeedRequest(PRICES, "", shared, RetryPolicy.AT_ONCE, Ordering.SEQUENTIAL, true);
        Link lost = linkOf(Permissions.OPEN);
        Feed staying = link.openFeed(request, () -> {});
        given(PRICES, "price");
        Delivery onItsWay = lost.openFeed(request, () -> {}).fetch();
        ((BrokerReceipt) onItsWay.receipt()).note(BrokerReceipt.Whereabouts.PREFETCHED);

        lost.close();

        assertThat(textOf(staying.fetch().message())).isEqualTo("price");
    }

    @Test
    void aLostConnectionDeadLettersNothing() throws BrokerException {
        given(ORDERS, "innocent");
        receiptOfNext(feed(ORDERS, ONE_ATTEMPT));

        link.close();

        link = linkOf(Permissions.OPEN);
        assertThat(contentOf(ORDERS)).containsExactly("innocent");
    }

    @Test
    void aConsumerIsWokenForWhatAnotherPassedOverInItsBurst() throws BrokerException {
        FeedRequest request =
                new FeedRequest(ORDERS, "", SubscriptionTerms.PLAIN, RetryPolicy.AT_ONCE, Ordering.SEQUENTIAL, false);
        EncodedMessage grouped = EncodedMessage.encode(
                message(ORDERS, "").envelope(),
                Labels.NONE,
                Map.of("JMSXGroupID", "a"),
                BodyType.NONE,
                ByteBuffer.allocate(0));
        AtomicBoolean woken = new AtomicBoolean();
        Feed holder = link.openFeed(request, () -> woken.set(true));
        link.send(grouped).await();
        receiptOfNext(holder);
        BrokerFeed greedy =
                broker.serve(Permissions.OPEN, UUID.randomUUID(), "test").openFeed(request, () -> {});
        greedy.watch(10);
        holder.watch();

        link.commit(new UnitOfWork(List.of(), List.of(message(ORDERS, "of no group"), grouped), List.of()))
                .await();
        assertThat(textOf(greedy.poll().message())).isEqualTo("of no group");
        assertThat(greedy.poll()).isNull();
        greedy.watch(10);

        assertThat(woken).isTrue();
    }

    private void crowdOutUnusedQueues() throws BrokerException {
        for (int i = 0; i < 50_000; i++) {
            feed(Address.queue("made up " + i), RetryPolicy.AT_ONCE).close();
        }
    }
}
