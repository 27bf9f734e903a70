package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Behaviour;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.TextMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalTransactionTest extends Behaviour {
    /** Far more than a client holds back for the commit. */
    private static final List<String> LARGE = numbered(40, 50_000);

    @Test
    void showsItsSendsOnlyOnceItCommits() {
        JMSContext context = broker.context(SESSION_TRANSACTED);
        send(context, ORDERS, "a", "b");
        assertThat(contentOf(ORDERS)).isEmpty();

        context.commit();

        assertThat(contentOf(ORDERS)).containsExactly("a", "b");
    }

    @Test
    void commitsItsReceiptsAndSendsTogetherAndDurably() throws Exception {
        JMSContext context = invoiceAnOrder();
        context.commit();
        broker.restart();

        assertThat(contentOf(ORDERS)).isEmpty();
        assertThat(contentOf(INVOICES)).containsExactly("invoice");
    }

    @Test
    void rollsBackItsReceiptsAndSendsTogetherAndStartsAgain() {
        JMSContext context = invoiceAnOrder();
        context.rollback();
        send(context, INVOICES, "next transaction");
        context.commit();

        assertThat(contentOf(ORDERS)).containsExactly("order");
        assertThat(contentOf(INVOICES)).containsExactly("next transaction");
    }

    @Test
    void rollsBackWhenItsSessionCloses() {
        invoiceAnOrder().close();

        assertThat(contentOf(ORDERS)).containsExactly("order");
        assertThat(contentOf(INVOICES)).isEmpty();
    }

    @Test
    void bringsBackNonPersistentMessagesToo() {
        broker.context().createProducer().setDeliveryMode(NON_PERSISTENT).send(ORDERS, "a");
        JMSContext context = broker.context(SESSION_TRANSACTED);
        JMSConsumer consumer = context.createConsumer(ORDERS);
        next(consumer);
        context.rollback();

        assertThat(takeCounted(consumer, 1)).containsExactly("a#2");
    }

    @Test
    void sendsAMessageAsItWasAtTheSend() throws JMSException {
        JMSContext context = broker.context(SESSION_TRANSACTED);
        TextMessage reused = context.createTextMessage("a");
        context.createProducer().send(ORDERS, reused);
        reused.setText("b");
        context.createProducer().send(ORDERS, reused);
        reused.setText("never sent");
        context.commit();

        assertThat(contentOf(ORDERS)).containsExactly("a", "b");
    }

    @ParameterizedTest
    @ValueSource(ints = {PERSISTENT, NON_PERSISTENT})
    void aLargeOneAppearsWholeAndInOrder(int deliveryMode) {
        JMSContext context = broker.context(SESSION_TRANSACTED);
        send(context.createProducer().setDeliveryMode(deliveryMode), ORDERS, LARGE);
        assertThat(contentOf(ORDERS)).isEmpty();

        context.commit();

        assertThat(contentOf(ORDERS)).isEqualTo(LARGE);
    }

    @Test
    void aLargeOneOutlastsARestartOnlyIfItCommitted() throws Exception {
        JMSContext context = broker.context(SESSION_TRANSACTED);
        send(context.createProducer(), ORDERS, LARGE);
        context.commit();
        send(context.createProducer(), INVOICES, LARGE);
        context.rollback();
        send(context.createProducer(), INVOICES, LARGE);
        broker.restart();

        assertThat(contentOf(ORDERS)).isEqualTo(LARGE);
        assertThat(contentOf(INVOICES)).isEmpty();
    }

    @Test
    void aLargeOneGivesItsDiskBackWhenItRollsBack() throws IOException {
        JMSContext context = broker.context(SESSION_TRANSACTED);
        send(context.createProducer(), ORDERS, LARGE);
        eventually(() -> assertThat(broker.directory().segments()).hasSizeGreaterThan(1));
        Path oldest = broker.directory().segments().get(0);

        context.rollback();

        eventually(() -> assertThat(oldest).doesNotExist());
    }

    @Test
    void commitRollbackAndRecoverEachNeedTheirKindOfSession() {
        JMSContext plain = broker.context();

        assertThatThrownBy(plain::commit).isInstanceOf(IllegalStateRuntimeException.class);
        assertThatThrownBy(plain::rollback).isInstanceOf(IllegalStateRuntimeException.class);
        assertThatThrownBy(broker.context(SESSION_TRANSACTED)::recover)
                .isInstanceOf(IllegalStateRuntimeException.class);
    }

    private JMSContext invoiceAnOrder() {
        given(ORDERS, "order");
        JMSContext context = broker.context(SESSION_TRANSACTED);
        try (JMSConsumer consumer = context.createConsumer(ORDERS)) {
            next(consumer);
        }
        send(context, INVOICES, "invoice");
        return context;
    }
}
