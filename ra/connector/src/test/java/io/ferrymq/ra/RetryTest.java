package io.ferrymq.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ferrymq.ra.inbound.FerryActivationSpec;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Attempts and back-off around the end of a bean or of its adapter. */
class RetryTest extends AdapterFixture {
    private static final int DELAY_MILLIS = 400;

    private final TestBean bean = new TestBean();
    private final FerryActivationSpec spec = new FerryActivationSpec();

    @Test
    void backOffGoesOnDoublingAcrossARestartWhileOtherMessagesFlow() throws Exception {
        List<Long> attempts = new CopyOnWriteArrayList<>();
        bean.rejected = text -> text.equals("bad") && attempts.add(System.currentTimeMillis());
        spec.setDestination("orders");
        spec.setRedeliveryDelay(Integer.toString(DELAY_MILLIS));
        spec.setMaxDeliveryAttempts("3");
        send("orders", "bad");
        adapter.endpointActivation(bean, spec);
        await().pollInterval(Duration.ofMillis(5)).until(() -> attempts.size() >= 2);

        adapter.stop();
        startAdapter();
        send("orders", "good");
        adapter.endpointActivation(bean, spec);

        await().until(() -> texts("DLQ.orders"), List.of("bad")::equals);
        assertThat(bean.calls).containsExactlyInAnyOrder("bad#1", "bad#2", "good#1", "bad#3");
        assertThat(attempts.get(1) - attempts.get(0)).isGreaterThanOrEqualTo(DELAY_MILLIS);
        assertThat(attempts.get(2) - attempts.get(1)).isGreaterThanOrEqualTo(2 * DELAY_MILLIS);
    }

    @Test
    void aLastAttemptThatFailsAsItsBeanIsUndeployedIsExcused() throws Exception {
        Thread undeploying = new Thread(() -> adapter.endpointDeactivation(bean, spec));
        bean.body = transaction -> {
            undeploying.start();
            await().until(() -> undeploying.getState() == Thread.State.TIMED_WAITING);
            transaction.rollback();
        };
        spec.setDestination("orders");
        spec.setMaxDeliveryAttempts("1");
        adapter.endpointActivation(bean, spec);

        send("orders", "innocent");

        await().until(() -> undeploying.getState() == Thread.State.TERMINATED);
        assertThat(texts("orders")).containsExactly("innocent");
        assertThat(texts("DLQ.orders")).isEmpty();
    }
}
