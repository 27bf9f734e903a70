package io.ferrymq.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.ra.inbound.FerryActivationSpec;
import jakarta.jms.JMSContext;
import jakarta.resource.ResourceException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** Beans that start and stop at the same time. */
class ActivationTest extends AdapterFixture {

    @Test
    void beanIsRefusedTheSubscriptionOfOneThatIsStillStarting() throws Exception {
        AtomicReference<Throwable> refusal = new AtomicReference<>();
        server.whenAskedForWorkManager = () -> {
            server.whenAskedForWorkManager = () -> {};
            refusal.set(catchThrowable(() -> adapter.endpointActivation(new TestBean(), subscriber())));
        };

        adapter.endpointActivation(new TestBean(), subscriber());

        assertThat(refusal.get()).hasMessageContaining("each would get only some");
    }

    @Test
    void beanThatFailedToStartLeavesItsSubscriptionFree() throws Exception {
        FerryActivationSpec wrong = subscriber();
        wrong.setMessageSelector("(");
        assertThatThrownBy(() -> adapter.endpointActivation(new TestBean(), wrong))
                .isInstanceOf(ResourceException.class);

        adapter.endpointActivation(new TestBean(), subscriber());
    }

    @Test
    void whileAStoppingAdapterWaitsForOneBeanTheOthersTakeNoMessages() throws Exception {
        CountDownLatch finish = new CountDownLatch(1);
        TestBean slow = new TestBean();
        slow.body = transaction -> finish.await();
        TestBean idle = new TestBean();
        adapter.endpointActivation(slow, receiver("slow"));
        adapter.endpointActivation(idle, receiver("idle"));
        send("slow", "order");
        await().until(() -> !slow.calls.isEmpty());

        try (FerryConnectionFactory factory = new FerryConnectionFactory("embedded:" + directory);
                JMSContext outsider = factory.createContext()) {
            Thread stopping = new Thread(adapter::stop);
            stopping.start();
            await().until(() -> stopping.getState() == Thread.State.TIMED_WAITING);
            outsider.createProducer().send(outsider.createQueue("idle"), "late");
            finish.countDown();
            stopping.join();
        }

        assertThat(idle.calls).isEmpty();
    }

    private static FerryActivationSpec receiver(String queue) {
        FerryActivationSpec spec = new FerryActivationSpec();
        spec.setDestination(queue);
        return spec;
    }

    private static FerryActivationSpec subscriber() {
        FerryActivationSpec spec = receiver("prices");
        spec.setDestinationType("jakarta.jms.Topic");
        spec.setSubscriptionDurability("Durable");
        spec.setSubscriptionName("audit");
        return spec;
    }
}
