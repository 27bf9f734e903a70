package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static jakarta.jms.JMSContext.AUTO_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.jms.destination.FerryTopic;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"queue", "topic"})
class TemporaryDestinationTest extends Behaviour {
    private final boolean isQueue;
    private JMSContext owner;
    private Destination temporary;

    TemporaryDestinationTest(String kind) {
        isQueue = kind.equals("queue");
    }

    @BeforeEach
    void create() {
        owner = broker.context();
        temporary = isQueue ? owner.createTemporaryQueue() : owner.createTemporaryTopic();
    }

    @Test
    void carriesAReplyFromAnotherConnection() throws JMSException {
        JMSConsumer replies = owner.createConsumer(temporary);
        owner.createProducer().setJMSReplyTo(temporary).send(ORDERS, "request");

        Destination replyTo = next(broker.context().createConsumer(ORDERS)).getJMSReplyTo();
        given(replyTo, "reply");

        assertThat(replyTo).isEqualTo(temporary);
        assertThat(take(replies, 1)).containsExactly("reply");
    }

    @Test
    void outlivesTheSessionThatMadeIt() {
        JMSContext sibling = broker.closeLater(owner.createContext(AUTO_ACKNOWLEDGE));
        owner.close();
        JMSConsumer consumer = sibling.createConsumer(temporary);
        given(temporary, "a");

        assertThat(take(consumer, 1)).containsExactly("a");
    }

    @Test
    void cannotBeConsumedByAnotherConnection() {
        assertThatThrownBy(() -> broker.context().createConsumer(temporary))
                .isInstanceOf(InvalidDestinationRuntimeException.class)
                .hasMessageContaining("another connection");
    }

    @Test
    void isHiddenFromWildcards() {
        JMSConsumer everything = broker.context().createConsumer(new FerryTopic("#"));
        given(temporary, "private");

        assertThat(drain(owner.createProducer(), PRICES, everything)).isEmpty();
    }

    @Test
    void canBeDeletedOnlyOnceItHasNoConsumer() throws JMSException {
        JMSConsumer consumer = owner.createConsumer(temporary);
        assertThatThrownBy(this::delete).isInstanceOf(JMSException.class).hasMessageContaining("consumer");
        consumer.close();
        delete();

        assertGone(() -> send(owner, temporary, "a"));
        assertGone(() -> owner.createConsumer(temporary));
    }

    @Test
    void endsWithItsConnectionEvenForASenderThatHasUsedIt() {
        JMSContext sender = broker.context();
        send(sender, temporary, "a");
        owner.close();

        assertGone(() -> send(sender, temporary, "b"));
    }

    @Test
    void isNotMadeAgainAfterARestart() throws Exception {
        given(temporary, "a");
        broker.restart();

        assertGone(() -> given(temporary, "b"));
    }

    @Test
    void doesNotSpoilATransactionByEndingBeforeTheCommit() {
        JMSContext sender = broker.context(SESSION_TRANSACTED);
        send(sender, temporary, "reply");
        send(sender, INVOICES, "invoice");
        owner.close();
        sender.commit();

        assertThat(contentOf(INVOICES)).containsExactly("invoice");
    }

    private void delete() throws JMSException {
        if (isQueue) {
            ((TemporaryQueue) temporary).delete();
        } else {
            ((TemporaryTopic) temporary).delete();
        }
    }

    private static void assertGone(ThrowingCallable use) {
        assertThatThrownBy(use)
                .isInstanceOf(InvalidDestinationRuntimeException.class)
                .hasMessageContaining("deleted");
    }
}
