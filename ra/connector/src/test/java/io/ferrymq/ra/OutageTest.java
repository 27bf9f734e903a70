package io.ferrymq.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ferrymq.ra.inbound.FerryActivationSpec;
import io.ferrymq.ra.inbound.MessageDrivenBeanMXBean;
import io.ferrymq.ra.inbound.MessageDrivenBeanMXBean.State;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.management.JMX;
import javax.management.ObjectName;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.Test;

/** The harder cases of {@code pauseAfterFailures}, for a bean that gives each message a single attempt. */
class OutageTest extends AdapterFixture {
    private final TestBean bean = new TestBean();
    private final AtomicBoolean down = new AtomicBoolean(true);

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
    void slowFailuresDeadLetterNothingBeforeThePause() throws Exception {
        bean.body = transaction -> {
            // Longer than the shortest reprieve, so that failed messages are back before a session is free.
            Thread.sleep(down.get() ? 1100 : 0);
            useDatabase(transaction);
        };
        MessageDrivenBeanMXBean monitor = activate(2, 6);

        assertAllHandledAfterwards(monitor, 6);
    }

    private void useDatabase(TestTransaction transaction) throws XAException {
        if (down.get()) {
            transaction.rollback();
        }
    }

    /** The bean pauses once all of the messages have failed. */
    private MessageDrivenBeanMXBean activate(int sessions, int messages) throws Exception {
        for (int i = 0; i < messages; i++) {
            send("orders", "order " + i);
        }
        FerryActivationSpec spec = new FerryActivationSpec();
        spec.setDestination("orders");
        spec.setMaxSessions(Integer.toString(sessions));
        spec.setPauseAfterFailures(Integer.toString(messages));
        spec.setMaxDeliveryAttempts("1");
        adapter.endpointActivation(bean, spec);
        ObjectName name = new ObjectName(
                "io.ferrymq:type=MessageDrivenBean,name=\"io.ferrymq.ra.TestBean\",destination=\"orders\"");
        return JMX.newMXBeanProxy(ManagementFactory.getPlatformMBeanServer(), name, MessageDrivenBeanMXBean.class);
    }

    private void assertAllHandledAfterwards(MessageDrivenBeanMXBean monitor, long messages) throws Exception {
        awaitPause(monitor);
        assertThat(texts("DLQ.orders")).isEmpty();
        down.set(false);
        await().atMost(Duration.ofSeconds(40)).until(monitor::getHandledCount, handled -> handled == messages);
    }

    private static void awaitPause(MessageDrivenBeanMXBean monitor) {
        await().atMost(Duration.ofSeconds(40)).until(monitor::getState, State.PROBING::equals);
    }
}
