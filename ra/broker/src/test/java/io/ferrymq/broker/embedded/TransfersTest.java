package io.ferrymq.broker.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.Progress;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where an operator's moves may put messages. */
class TransfersTest extends LinkFixture {
    private static final Address INVOICES = Address.queue("invoices");
    private static final Job MOVE = Job.move(Selection.of(BacklogId.queue("orders")), "invoices");

    @ParameterizedTest
    @ValueSource(strings = {"refuse", "dropOldest", "deadLetterOldest"})
    void aMoveFillsItsTargetAndPushesNothingOut(String whenFull) throws IOException, BrokerException {
        restartWith(Map.of("queue.invoices.maxMessages", "3", "queue.invoices.whenFull", whenFull));
        given(INVOICES, "x");
        given(ORDERS, "a", "b", "c", "d");

        assertThatThrownBy(() -> run(MOVE, Permissions.OPEN)).hasMessageContaining("maxMessages of 3");

        assertThat(contentOf(INVOICES)).containsExactly("x", "a", "b");
        assertThat(contentOf(ORDERS)).containsExactly("c", "d");
    }

    @Test
    void whoMayOnlySendMakesNoQueueThatASenderCouldNot() throws IOException, BrokerException {
        restartWith(Map.of("queue.invoices.autoCreate", "false"));
        given(ORDERS, "a");
        Permissions sender = new Permissions(
                "ann", Map.of(Right.ADMINISTER, Permissions.parse("orders"), Right.SEND, Permissions.parse("#")));

        assertThatThrownBy(() -> run(MOVE, sender)).hasMessageContaining("autoCreate = false");
        assertThat(run(MOVE, Permissions.OPEN).changed()).isOne();
    }

    @Test
    void aDeadLetterDoesNotGoToTheSameBeanInAnotherServerWhichHasHadIt() throws BrokerException {
        Feed failing = subscribe("audit");
        Feed other = subscribe("audit");
        failOne(failing);
        link.commit(receiptOfNext(other)).await();
        failing.close();

        assertThat(redrive("DLQ.prices.audit").skipped()).isOne();
        assertThat(other.fetch()).isNull();

        Feed successor = subscribe("audit");
        assertThat(redrive("DLQ.prices.audit").changed()).isOne();
        assertThat(successor.fetch()).isNotNull();
    }

    @Test
    void aNamelessSubscribersDeadLetterGoesToNoStrangerAfterARestart() throws IOException, BrokerException {
        failOne(subscribe(""));
        restart();
        Feed stranger = subscribe("");

        assertThat(redrive("DLQ.prices.").skipReason()).contains("has ended");
        assertThat(stranger.fetch()).isNull();
    }

    private Feed subscribe(String name) throws BrokerException {
        SubscriptionTerms terms =
                new SubscriptionTerms(new SubscriptionName("", name), false, false, SubscriptionTerms.NO_ORIGIN);
        return link.openFeed(new FeedRequest(PRICES, "", terms, ONE_ATTEMPT, Ordering.SEQUENTIAL, false), () -> {});
    }

    private void failOne(Feed subscriber) throws BrokerException {
        given(PRICES, "a");
        link.rollback(receiptOfNext(subscriber)).await();
    }

    private Progress redrive(String queue) throws BrokerException {
        return run(Job.redrive(Selection.of(BacklogId.queue(queue))), Permissions.OPEN);
    }

    private Progress run(Job job, Permissions permissions) throws BrokerException {
        return broker.administer(permissions, "a test").run(job, progress -> {});
    }
}
