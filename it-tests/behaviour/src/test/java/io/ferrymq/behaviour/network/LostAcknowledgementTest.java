package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Recorder;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LostAcknowledgementTest extends BehindProxy {
    /** Outside a branch, an XA session acknowledges as a plain one does. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void doesNotBringANonPersistentMessageBack(boolean xa) {
        JMSContext context = xa ? client().xaContext() : client().context();
        AtomicBoolean silenced = new AtomicBoolean();
        Recorder recorder = new Recorder(message -> {
            if (!silenced.getAndSet(true)) {
                proxy.goSilent();
            }
        });
        context.createConsumer(ORDERS).setMessageListener(recorder);
        JMSProducer producer = rig.direct().context().createProducer();
        producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT).send(ORDERS, "once");
        assertThat(recorder.take(1)).containsExactly("once#1");

        briefOutage();
        producer.setDeliveryMode(DeliveryMode.PERSISTENT).send(ORDERS, "next");

        assertThat(recorder.take(1)).singleElement().asString().startsWith("next");
    }
}
