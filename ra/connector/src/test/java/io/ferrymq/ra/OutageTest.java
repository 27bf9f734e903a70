package io.ferrymq.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ferrymq.ra.inbound.FerryActivationSpec;
import io.ferrymq.ra.inbound.MessageDrivenBeanMXBean;
import io.ferrymq.ra.inbound.MessageDrivenBeanMXBean.State;
import jakarta.jms.Connection;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.management.JMX;
import javax.management.ObjectName;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The harder cases of {@code pauseAfterFailures}, for a bean that gives each message a single attempt. */
@Execution(ExecutionMode.CONCURRENT)
class OutageTest extends AdapterFixture {
    /** Each test has a queue of its own, since that names its bean's MBean. */
    private final String queue = "orders-" + UUID.randomUUID();

    private final TestBean bean = new TestBean();
    private final AtomicBoolean down = new AtomicBoolean(true);
    private int attempts = 1;

    @Test
    void resumingTooEarlyOnlyPausesTheBeanAgain() throws Exception {
        bean.body = this::useDatabase;
        MessageDrivenBeanMXBean monitor = activate(16, 3);

        for (int resumed = 0; resumed < 3; resumed++) {
            awaitPause(monitor);
            monitor.resume();
        }

        assertAllHandledAfterwards(monitor, 3);
    }

    @Test
    void anOutageDeadLettersNothingThoughAPolicyAllowsFewerAttemptsThanTheBean(@TempDir Path settings)
            throws Exception {
        adapter.stop();
        adapter = new FerryResourceAdapter();
        adapter.setDataDirectory(directory.toString());
        adapter.setConfig(
                Files.writeString(settings.resolve("ferry.properties"), "queue." + queue + ".maxDeliveryAttempts = 1")
                        .toString());
        adapter.start(server);
        attempts = 1000;
        bean.body = this::useDatabase;

        assertAllHandledAfterwards(activate(16, 2), 2);

        bean.rejected = "bad"::equals;
        send(queue, "bad");
        await().until(() -> texts("DLQ." + queue), List.of("bad")::equals);
    }

    @Test
    void slowFailuresDeadLetterNothingBeforeThePause() throws Exception {
        bean.body = transaction -> {
            // Longer than the shortest reprieve, so that failed messages are back before a session is free.
            Thread.sleep(down.get() ? 1100 : 0);
            useDatabase(transaction);
        };
        MessageDrivenBeanMXBean monitor = activate(2, 6);

        assertAllHandledAfterwards(monitor, 6);
    }

    @Test
    void anOutageDeadLettersNothingThoughFewerGroupsAreActiveThanItTakesFailuresToPause() throws Exception {
        bean.body = this::useDatabase;
        sendInGroups(List.of("a0", "b0", "a1", "b1"));

        MessageDrivenBeanMXBean monitor = activateWith(16, 5);

        assertAllHandledAfterwards(monitor, 4);
    }

    @Test
    void aBadMessageOfAGroupIsDeadLetteredOnceAnotherGroupsHasSucceeded() throws Exception {
        bean.rejected = text -> text.equals("a0");
        sendInGroups(List.of("a0", "a1"));
        MessageDrivenBeanMXBean monitor = activateWith(16, 5);
        await().until(() -> monitor.getFailedCount() > 0);

        sendInGroups(List.of("b0"));

        await().until(monitor::getHandledCount, handled -> handled == 2);
        assertThat(texts("DLQ." + queue)).containsExactly("a0");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 16})
    void anOperatorCanFreeABeanThatABadMessageHoldsUp(int sessions) throws Exception {
        bean.rejected = text -> text.equals("a0");
        sendInGroups(List.of("a0", "a1"));
        MessageDrivenBeanMXBean monitor = activateWith(sessions, 1);
        awaitPause(monitor);

        monitor.blameFailingMessages();

        await().until(monitor::getHandledCount, handled -> handled == 1);
        assertThat(texts("DLQ." + queue)).containsExactly("a0");
    }

    @Test
    void aLastAttemptThatIsUnderWayWhenTheBeanPausesIsExcused() throws Exception {
        CountDownLatch paused = new CountDownLatch(1);
        bean.body = transaction -> {
            if (bean.calls.equals(List.of("slow#1", "slow#2"))) {
                paused.await();
            }
            useDatabase(transaction);
        };
        send(queue, "slow");
        MessageDrivenBeanMXBean monitor = activateWith(16, 2);
        await().until(() -> bean.calls.contains("slow#2"));
        send(queue, "quick");
        awaitPause(monitor);

        paused.countDown();

        await().until(() -> monitor.getFailedCount() >= 3);
        assertAllHandledAfterwards(monitor, 2);
    }

    /** A text's first letter is its group. */
    private void sendInGroups(List<String> texts) throws Exception {
        try (Connection connection = handleOf(newManagedConnection())) {
            Session session = connection.createSession();
            for (String text : texts) {
                Message message = session.createTextMessage(text);
                message.setStringProperty("JMSXGroupID", text.substring(0, 1));
                session.createProducer(session.createQueue(queue)).send(message);
            }
        }
    }

    private void useDatabase(TestTransaction transaction) throws XAException {
        if (down.get()) {
            transaction.rollback();
        }
    }

    /** The bean pauses once all of the messages have failed. */
    private MessageDrivenBeanMXBean activate(int sessions, int messages) throws Exception {
        for (int i = 0; i < messages; i++) {
            send(queue, "order " + i);
        }
        return activateWith(sessions, messages);
    }

    private MessageDrivenBeanMXBean activateWith(int sessions, int pauseAfterFailures) throws Exception {
        FerryActivationSpec spec = new FerryActivationSpec();
        spec.setDestination(queue);
        spec.setMaxSessions(Integer.toString(sessions));
        spec.setPauseAfterFailures(Integer.toString(pauseAfterFailures));
        spec.setMaxDeliveryAttempts(Integer.toString(attempts));
        adapter.endpointActivation(bean, spec);
        ObjectName name =
                new ObjectName("io.ferrymq:type=MessageDrivenBean,name=\"io.ferrymq.ra.TestBean\",destination="
                        + ObjectName.quote(queue));
        return JMX.newMXBeanProxy(ManagementFactory.getPlatformMBeanServer(), name, MessageDrivenBeanMXBean.class);
    }

    private void assertAllHandledAfterwards(MessageDrivenBeanMXBean monitor, long messages) throws Exception {
        awaitPause(monitor);
        assertThat(texts("DLQ." + queue)).isEmpty();
        down.set(false);
        await().atMost(Duration.ofSeconds(40)).until(monitor::getHandledCount, handled -> handled == messages);
    }

    private static void awaitPause(MessageDrivenBeanMXBean monitor) {
        await().atMost(Duration.ofSeconds(40)).until(monitor::getState, State.PROBING::equals);
    }
}
