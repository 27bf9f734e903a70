package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.browse;
import static io.ferrymq.behaviour.fixture.Texts.messagesOf;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static io.ferrymq.behaviour.fixture.Texts.textsOf;
import static io.ferrymq.behaviour.fixture.Waits.awaitClock;
import static jakarta.jms.JMSContext.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Behaviour;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import jakarta.jms.QueueBrowser;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;

class BrowsingTest extends Behaviour {
    @Test
    void showsTheQueueInDeliveryOrderAndTakesNothing() throws JMSException {
        JMSContext context = broker.context();
        send(context, ORDERS, "a", "b");
        context.createProducer().setPriority(9).send(ORDERS, "urgent");

        assertThat(browse(context, ORDERS)).containsExactly("urgent", "a", "b");
        assertThat(takeCounted(context.createConsumer(ORDERS), 3)).containsExactly("urgent#1", "a#1", "b#1");
    }

    @Test
    void appliesItsSelectorAndStartsAgainWithEachEnumeration() throws JMSException {
        JMSContext context = broker.context();
        JMSProducer red = context.createProducer().setProperty("colour", "red").send(ORDERS, "a");
        send(context, ORDERS, "plain");
        QueueBrowser browser = context.createBrowser(ORDERS, "colour = 'red'");

        assertThat(textsOf(messagesOf(browser))).containsExactly("a");
        red.send(ORDERS, "b");
        assertThat(textsOf(messagesOf(browser))).containsExactly("a", "b");
    }

    @Test
    void hidesWhatIsExpiredDelayedUncommittedOrBeingConsumed() throws JMSException {
        given(ORDERS, "being consumed");
        try (JMSConsumer consumer = broker.context(CLIENT_ACKNOWLEDGE).createConsumer(ORDERS)) {
            next(consumer);
        }
        send(broker.context(SESSION_TRANSACTED), ORDERS, "uncommitted");
        JMSContext context = broker.context();
        context.createProducer().setDeliveryDelay(3_600_000).send(ORDERS, "delayed");
        Message expired = context.createTextMessage("expired");
        context.createProducer().setTimeToLive(1).send(ORDERS, expired);
        send(context, ORDERS, "ready");
        awaitClock(expired.getJMSExpiration());

        assertThat(browse(context, ORDERS)).containsExactly("ready");
    }

    @Test
    void carriesOnWhenTheQueueIsConsumedUnderIt() throws JMSException {
        given(ORDERS, "a", "b", "c");
        Iterator<?> messages =
                broker.context().createBrowser(ORDERS).getEnumeration().asIterator();
        assertThat(textOf((Message) messages.next())).isEqualTo("a");

        assertThat(contentOf(ORDERS)).containsExactly("a", "b", "c");

        messages.forEachRemaining(
                fetchedAhead -> assertThat(textOf((Message) fetchedAhead)).isIn("b", "c"));
        assertThatThrownBy(messages::next).isInstanceOf(NoSuchElementException.class);
    }
}
