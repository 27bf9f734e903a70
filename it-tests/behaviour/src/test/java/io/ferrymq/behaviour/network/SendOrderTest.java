package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Texts;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SendOrderTest {
    @RegisterExtension
    final Rig rig = new Rig();

    /** Of non-persistent sends, only the asynchronous have an outcome to log, and so a disk to wait for. */
    @ParameterizedTest
    @ValueSource(ints = {DeliveryMode.NON_PERSISTENT, DeliveryMode.PERSISTENT})
    void aPlainSendDoesNotOvertakeAnAsynchronousOne(int deliveryMode) throws Exception {
        rig.start();
        JMSContext context = rig.direct().context();
        JMSProducer plain = context.createProducer().setDeliveryMode(deliveryMode);
        JMSProducer asynchronous =
                context.createProducer().setDeliveryMode(deliveryMode).setAsync(Texts.reportingTo(outcome -> {}));
        List<String> texts = numbered(200);

        for (int sent = 4; sent <= texts.size(); sent += 4) {
            Texts.send(asynchronous, ORDERS, texts.subList(sent - 4, sent - 1));
            plain.send(ORDERS, texts.get(sent - 1));

            assertThat(Texts.browse(context, ORDERS)).isEqualTo(texts.subList(0, sent));
        }
    }
}
