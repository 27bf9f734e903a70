package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Administered;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.Selection;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TraceContextTest extends Administered {
    private static final Map<String, String> CONTEXT = Map.of(
            "traceparent", "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01",
            "tracestate", "rojo=00f067aa0ba902b7,congo=t61rcWkgMzE",
            "baggage", "userId=Am%C3%A9lie;origin=shop, isProduction=false");

    private JMSContext context;

    @Test
    void itSurvivesEveryHop() throws Exception {
        broker.restartWithPolicies(
                "topic.prices.maxDeliveryAttempts = 2",
                "queue.orders.expiryQueue = expired",
                "queue.invoices.maxMessages = 1",
                "queue.invoices.whenFull = deadLetterOldest");
        connect();
        JMSConsumer subscriber = context.createDurableConsumer(PRICES, "audit");
        traced().send(PRICES, "text");
        context.commit();
        for (String hop : List.of("delivery", "redelivery")) {
            assertTraced(hop, next(subscriber));
            context.rollback();
        }
        broker.restart();
        connect();
        assertArrives("dead-lettering and a restart", "DLQ.prices.audit");

        run(Job.redrive(all("DLQ.prices.audit")));
        Message sentBack = next(context.createDurableConsumer(PRICES, "audit"));
        assertTraced("sending back", sentBack);

        context.createProducer().setTimeToLive(1).send(ORDERS, sentBack);
        context.commit();
        assertArrives("forwarding and expiry", "expired");

        run(Job.move(all("expired"), "invoices"));
        assertArrives("a move", "invoices");

        given(INVOICES, "newer");
        assertArrives("overflow", "DLQ.invoices");
    }

    private void connect() {
        context = broker.closeLater(broker.factory("clientId=shop").createContext(JMSContext.SESSION_TRANSACTED));
    }

    private JMSProducer traced() {
        JMSProducer producer = context.createProducer();
        CONTEXT.forEach(producer::setProperty);
        return producer;
    }

    /** Leaves the message where it is. */
    private void assertArrives(String hop, String queue) throws JMSException {
        try (JMSConsumer consumer = context.createConsumer(context.createQueue(queue))) {
            assertTraced(hop, next(consumer));
        }
        context.rollback();
    }

    private static Selection all(String queue) {
        return Selection.of(BacklogId.queue(queue));
    }

    private static void assertTraced(String hop, Message message) throws JMSException {
        for (Map.Entry<String, String> field : CONTEXT.entrySet()) {
            assertThat(message.getObjectProperty(field.getKey()))
                    .as("%s after %s", field.getKey(), hop)
                    .isEqualTo(field.getValue());
        }
    }
}
