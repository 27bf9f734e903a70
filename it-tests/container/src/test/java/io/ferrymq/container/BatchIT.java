package io.ferrymq.container;

import static io.ferrymq.container.DeclaredBean.onQueue;
import static io.ferrymq.container.app.Post.numbered;
import static io.ferrymq.container.batch.Auditor.POISON;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.container.app.Monitor;
import io.ferrymq.container.app.Outage;
import io.ferrymq.container.app.Patience;
import io.ferrymq.container.app.Post;
import io.ferrymq.container.app.Rows;
import io.ferrymq.container.batch.Auditor;
import io.ferrymq.container.batch.UntransactedAuditor;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.List;
import java.util.Map;
import javax.management.JMException;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@ArquillianTest
public class BatchIT {
    @Deployment
    public static WebArchive application() {
        return Archives.war(
                        "batch",
                        auditor("full").with("batchSize", 10).with("batchWait", 60_000),
                        auditor("waiting").with("batchSize", 10).with("batchWait", 200),
                        auditor("atOnce"),
                        oneAttempt(auditor("poisoned")),
                        oneAttempt(auditor("poisonedInOrder")).with("maxSessions", 1),
                        oneAttempt(onQueue("untransactedBatch").of(UntransactedAuditor.class)),
                        oneAttempt(auditor("batchOutage")).with("pauseAfterFailures", 3))
                .addClass(Auditor.class);
    }

    @BeforeEach
    void createTable() {
        Rows.createTable();
    }

    @Test
    void messagesThatTrickleInFillOneBatchAfterAnother() {
        Post.XA.send("full", numbered(30), Map.of());

        assertThat(awaitRows("full", 30)).containsExactlyInAnyOrderElementsOf(numbered(30));
        assertThat(Auditor.batches("full"))
                .containsExactlyInAnyOrder(
                        numbered(10), numbered(20).subList(10, 20), numbered(30).subList(20, 30));
    }

    @Test
    void aBatchThatDoesNotFillComesAfterTheWait() {
        Post.XA.send("waiting", "alone");

        assertThat(awaitRows("waiting", 1)).containsExactly("alone");
    }

    @Test
    void byDefaultABatchIsWhatIsReadyUpToAHundred() throws JMException {
        sendWhilePaused("atOnce", numbered(250));

        assertThat(awaitRows("atOnce", 250)).containsExactlyInAnyOrderElementsOf(numbered(250));
        assertThat(Auditor.batches("atOnce")).map(List::size).containsExactlyInAnyOrder(100, 100, 50);
    }

    @Test
    void aFailedBatchComesBackWholeAndOnlyItsBadMessageIsDeadLettered() throws JMException, JMSException {
        sendWhilePaused("poisoned", List.of("a", "b", POISON, "c"));

        Message letter = Post.XA.awaitOne("DLQ.poisoned");
        assertThat(Post.textOf(letter)).isEqualTo(POISON);
        assertThat(letter.getStringProperty("JMS_FerryFailure")).contains("Cannot audit poison");
        assertThat(awaitRows("poisoned", 3)).containsExactlyInAnyOrder("a", "b", "c");
        assertThat(Auditor.batches("poisoned"))
                .startsWith(List.of("a", "b", POISON, "c"))
                .contains(List.of(POISON));
        assertThat(Post.XA.texts("DLQ.poisoned")).containsExactly(POISON);
    }

    @Test
    void oneSessionKeepsTheOrderWhileItSinglesOutTheBadMessage() throws JMException {
        sendWhilePaused("poisonedInOrder", List.of("a", POISON, "b"));

        assertThat(awaitRows("poisonedInOrder", 2)).containsExactly("a", "b");
        assertThat(Auditor.batches("poisonedInOrder"))
                .containsExactly(List.of("a", POISON, "b"), List.of("a"), List.of(POISON), List.of("b"));
    }

    @Test
    void withoutATransactionABatchIsConsumedWhenTheBeanReturns() throws JMException {
        Monitor monitor = new Monitor("untransactedBatch");
        sendWhilePaused("untransactedBatch", List.of("a", "b"));
        monitor.await("HandledCount", 2L);
        sendWhilePaused("untransactedBatch", List.of("c", POISON));

        monitor.await("HandledCount", 3L);
        assertThat(Post.textOf(Post.XA.awaitOne("DLQ.untransactedBatch"))).isEqualTo(POISON);
        assertThat(Auditor.batches("untransactedBatch")).startsWith(List.of("a", "b"), List.of("c", POISON));
        assertThat(Post.XA.texts("untransactedBatch")).isEmpty();
    }

    @Test
    void anOutagePausesABatchBeanAndDeadLettersNothing() throws JMException {
        Outage.begin("batchOutage");
        sendWhilePaused("batchOutage", numbered(50));
        new Monitor("batchOutage").await("State", "PROBING");

        Outage.end("batchOutage");

        assertThat(awaitRows("batchOutage", 50)).containsExactlyInAnyOrderElementsOf(numbered(50));
    }

    private static DeclaredBean auditor(String queue) {
        return onQueue(queue).of(Auditor.class);
    }

    private static DeclaredBean oneAttempt(DeclaredBean bean) {
        return bean.with("maxDeliveryAttempts", 1);
    }

    private static void sendWhilePaused(String queue, List<String> texts) throws JMException {
        Monitor monitor = new Monitor(queue);
        monitor.call("pause");
        monitor.await("ActiveSessions", 0);
        Post.XA.send(queue, texts, Map.of());
        monitor.call("resume");
    }

    private static List<String> awaitRows(String list, int atLeast) {
        return Patience.await().until(() -> Rows.of(list), rows -> rows.size() >= atLeast);
    }
}
