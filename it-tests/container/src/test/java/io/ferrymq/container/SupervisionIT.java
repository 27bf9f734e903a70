package io.ferrymq.container;

import static io.ferrymq.container.DeclaredBean.onQueue;
import static io.ferrymq.container.app.Listener.ALWAYS;
import static io.ferrymq.container.app.Listener.ROLLS_BACK;
import static io.ferrymq.container.app.Listener.THROWS;
import static io.ferrymq.container.app.Listener.WAITS;
import static io.ferrymq.container.app.Post.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.container.app.Call;
import io.ferrymq.container.app.Gate;
import io.ferrymq.container.app.Journal;
import io.ferrymq.container.app.Monitor;
import io.ferrymq.container.app.Outage;
import io.ferrymq.container.app.Patience;
import io.ferrymq.container.app.Post;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import javax.management.JMException;
import javax.management.RuntimeMBeanException;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** Pausing after failures, and each bean's MBean. */
@ArquillianTest
public class SupervisionIT {
    @Deployment
    public static WebArchive application() {
        return Archives.war(
                "supervision",
                pausing("outage"),
                pausing("orderedOutage").with("maxSessions", 1),
                pausing("onePoison"),
                pausing("manyPoisons").with("maxSessions", 2),
                onQueue("counted").with("redeliveryDelay", 0),
                onQueue("pausedByHand"),
                onQueue("resized").with("maxSessions", 2),
                onQueue("single").with("maxSessions", 1));
    }

    @Test
    void anOutagePausesTheBeanWhichResumesByItselfAndDeadLettersNothing() throws JMException {
        rideOutAnOutage("outage");
    }

    @Test
    void aBeanWithOneSessionRidesOutAnOutageInOrder() throws JMException {
        rideOutAnOutage("orderedOutage");

        assertThat(Journal.calls("orderedOutage"))
                .map(Call::text)
                .map(Integer::valueOf)
                .isSorted();
    }

    @Test
    void oneBadMessageIsNoOutage() throws JMException {
        Post.XA.send("onePoison", List.of("poison"), Map.of(THROWS, ALWAYS));

        assertThat(Post.textOf(Post.XA.awaitOne("DLQ.onePoison"))).isEqualTo("poison");
        assertThat(new Monitor("onePoison").get("State")).isEqualTo("RUNNING");
    }

    @Test
    void badMessagesThatLookLikeAnOutageAreDeadLetteredOnceGoodOnesGetThrough() {
        Post.XA.send("manyPoisons", numbered(3), Map.of(THROWS, ALWAYS));
        Monitor monitor = new Monitor("manyPoisons");

        monitor.await("State", "PROBING");

        Patience.await().until(() -> {
            if (monitor.get("State").equals("PROBING")
                    && !Post.XA.texts("manyPoisons").contains("good")) {
                Post.XA.send("manyPoisons", "good");
            }
            return Post.XA.texts("DLQ.manyPoisons").size() == 3;
        });

        assertThat(Post.XA.texts("DLQ.manyPoisons")).containsExactlyInAnyOrderElementsOf(numbered(3));
    }

    @Test
    void theMBeanCountsAKnownMixOfOutcomes() throws JMException {
        Monitor monitor = new Monitor("counted");
        assertThat(monitor.get("LastFailure")).isNull();
        Instant start = Instant.now();

        Post.XA.send("counted", numbered(5), Map.of());
        Post.XA.send("counted", List.of("rolled back"), Map.of(ROLLS_BACK, 2));
        monitor.await("HandledCount", 6L);
        monitor.await("FailedCount", 2L);
        Post.XA.send("counted", List.of("thrown"), Map.of(THROWS, 1));
        monitor.await("HandledCount", 7L);
        monitor.await("FailedCount", 3L);

        assertThat(monitor.get("State")).isEqualTo("RUNNING");
        assertThat((String) monitor.get("LastFailure")).contains("Cannot handle thrown");
        assertThat(Instant.parse((String) monitor.get("LastFailureTime"))).isAfter(start);
        assertThat((Double) monitor.get("MeanLatencyMillis")).isPositive().isLessThanOrEqualTo((Double)
                monitor.get("MaxLatencyMillis"));
    }

    @Test
    void aPausedBeanLeavesItsMessagesInTheQueue() throws JMException {
        Monitor monitor = new Monitor("pausedByHand");
        monitor.call("pause");
        Post.XA.send("pausedByHand", numbered(3), Map.of());

        assertThat(monitor.get("State")).isEqualTo("PAUSED");
        Patience.await().until(() -> Post.XA.texts("pausedByHand"), numbered(3)::equals);
        assertThat(Journal.calls("pausedByHand")).isEmpty();

        monitor.call("resume");
        assertThat(Journal.awaitLabels("pausedByHand", 3)).containsExactlyInAnyOrder("0#1", "1#1", "2#1");
    }

    @Test
    void concurrencyChangesWhileTheBeanRuns() throws JMException {
        Monitor monitor = new Monitor("resized");
        Post.XA.send("resized", numbered(20), Map.of(WAITS, true));
        assertThat(Journal.awaitCalls("resized", 2)).hasSize(2);

        monitor.set("MaxSessions", 5);

        assertThat(Journal.awaitCalls("resized", 5)).hasSize(5);
        assertThat(monitor.get("ActiveSessions")).isEqualTo(5);
        monitor.set("MaxSessions", 1);
        Gate.open("resized");
        assertThat(Journal.awaitCalls("resized", 20).subList(5, 20))
                .map(Call::text)
                .map(Integer::valueOf)
                .isSorted();
    }

    @Test
    void aChangeOfConcurrencyThatWouldBreakSomethingIsRefused() {
        assertThatThrownBy(() -> new Monitor("single").set("MaxSessions", 2))
                .isInstanceOf(RuntimeMBeanException.class)
                .hasMessageContaining("in order");
        assertThatThrownBy(() -> new Monitor("single").set("MaxSessions", 0)).hasMessageContaining("from 1 to 10000");
    }

    /** With so few attempts and no delay, only the pause can keep messages from the dead-letter queue. */
    private static DeclaredBean pausing(String queue) {
        return onQueue(queue)
                .with("pauseAfterFailures", 3)
                .with("maxDeliveryAttempts", 2)
                .with("redeliveryDelay", 0);
    }

    private static void rideOutAnOutage(String queue) throws JMException {
        Monitor monitor = new Monitor(queue);
        Outage.begin(queue);
        Post.XA.send(queue, numbered(60), Map.of());
        monitor.await("State", "PROBING");
        monitor.await("ActiveSessions", 0);
        int callsBeforeProbes = Journal.calls(queue).size();
        assertThat(Journal.awaitCalls(queue, callsBeforeProbes + 2)).hasSizeLessThan(callsBeforeProbes + 5);

        Outage.end(queue);

        monitor.await("HandledCount", 60L);
        assertThat(monitor.get("State")).isEqualTo("RUNNING");
        assertThat(Post.XA.texts("DLQ." + queue)).isEmpty();
    }
}
