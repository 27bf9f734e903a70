package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static io.ferrymq.behaviour.fixture.Waits.awaitClock;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.OneLinkIsEnough;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PriorityAndTimeTest extends Behaviour {
    private static final long AN_HOUR = 3_600_000;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void deliversHigherPrioritiesFirstAndEachInOrder(boolean restart) throws Exception {
        JMSProducer producer = broker.context().createProducer();
        for (String text : List.of("4a", "0a", "9a", "4b", "9b", "1a", "0b")) {
            producer.setPriority(text.charAt(0) - '0').send(ORDERS, text);
        }
        restartIf(restart);

        assertThat(contentOf(ORDERS)).containsExactly("9a", "9b", "4a", "4b", "1a", "0a", "0b");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void dropsExpiredMessagesAndNoOthers(boolean restart) throws Exception {
        Message brief = sendTimed(ORDERS, "brief", 20, 0);
        Message lasting = sendTimed(ORDERS, "lasting", AN_HOUR, 0);
        restartIf(restart);
        awaitClock(brief.getJMSExpiration());

        Message received = next(broker.context().createConsumer(ORDERS));

        assertThat(textOf(received)).isEqualTo("lasting");
        assertThat(received.getJMSExpiration()).isEqualTo(lasting.getJMSTimestamp() + AN_HOUR);
    }

    @Test
    void dropsAMessageThatExpiresWhileItsSubscriberIsBusy() throws JMSException {
        JMSContext context = broker.context();
        JMSConsumer consumer = context.createConsumer(PRICES);
        awaitClock(sendTimed(PRICES, "brief", 50, 0).getJMSExpiration());

        assertThat(drain(context.createProducer(), PRICES, consumer)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @OneLinkIsEnough
    void givesBackTheDiskOfExpiredMessagesWithNoConsumer(boolean restart) throws Exception {
        JMSContext context = broker.context(SESSION_TRANSACTED);
        send(context.createProducer().setTimeToLive(500), ORDERS, numbered(60, 100_000));
        List<Path> filled = broker.directory().segments();
        context.commit();
        restartIf(restart);
        broker.connection();

        assertThat(filled).isNotEmpty();
        eventually(() -> assertThat(broker.directory().segments()).hasSize(1).doesNotContain(filled.get(0)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void holdsADelayedMessageUntilItsTimeAndLetsOthersPass(boolean restart) throws Exception {
        sendTimed(ORDERS, "next hour", 0, AN_HOUR);
        given(ORDERS, "now");
        Message soon = sendTimed(ORDERS, "soon", 0, 300);
        restartIf(restart);

        try (JMSConsumer consumer = broker.context().createConsumer(ORDERS)) {
            assertThat(takeCounted(consumer, 2)).containsExactly("now#1", "soon#1");
            assertThat(System.currentTimeMillis()).isGreaterThanOrEqualTo(soon.getJMSDeliveryTime());
        }
        assertThat(soon.getJMSDeliveryTime()).isEqualTo(soon.getJMSTimestamp() + 300);
        assertThat(contentOf(ORDERS)).isEmpty();
    }

    @Test
    void givesADelayedMessageToTheSubscribersThatExistedWhenItWasSent() {
        JMSContext context = broker.context();
        JMSConsumer early = context.createConsumer(PRICES);
        sendTimed(PRICES, "delayed", 0, 100);
        JMSConsumer late = context.createConsumer(PRICES);

        assertThat(take(early, 1)).containsExactly("delayed");
        assertThat(drain(context.createProducer(), PRICES, late)).isEmpty();
    }

    @Test
    void givesADelayedMessageToASelectorThatHasPassedIt() {
        JMSConsumer consumer = broker.context().createConsumer(ORDERS, "JMSPriority = 4");
        sendTimed(ORDERS, "delayed", 0, 100);
        given(ORDERS, "now");

        assertThat(take(consumer, 2)).containsExactlyInAnyOrder("now", "delayed");
    }

    @Test
    void neverDeliversAMessageThatExpiresBeforeItIsDue() {
        sendTimed(ORDERS, "doomed", 10, 30);
        sendTimed(ORDERS, "later", 0, 31);

        assertThat(take(broker.context().createConsumer(ORDERS), 1)).containsExactly("later");
    }

    @Test
    void takesTheLongestTimesWithoutOverflow() {
        sendTimed(ORDERS, "never due", 0, Long.MAX_VALUE);
        sendTimed(ORDERS, "never expires", Long.MAX_VALUE, 0);

        assertThat(contentOf(ORDERS)).containsExactly("never expires");
    }

    @Test
    void refusesOptionsThatAreOutOfRange() {
        JMSProducer producer = broker.context().createProducer();

        assertThatThrownBy(() -> producer.setPriority(10)).hasMessageContainingAll("priority", "0 to 9");
        assertThatThrownBy(() -> producer.setDeliveryMode(7)).hasMessageContaining("delivery mode");
        assertThatThrownBy(() -> producer.setTimeToLive(-1)).hasMessageContaining("time to live");
        assertThatThrownBy(() -> producer.setDeliveryDelay(-1)).hasMessageContaining("delivery delay");
    }

    private Message sendTimed(Destination destination, String text, long timeToLiveMillis, long delayMillis) {
        try (JMSContext context = broker.context()) {
            Message message = context.createTextMessage(text);
            context.createProducer()
                    .setTimeToLive(timeToLiveMillis)
                    .setDeliveryDelay(delayMillis)
                    .send(destination, message);
            return message;
        }
    }

    private void restartIf(boolean restart) throws Exception {
        if (restart) {
            broker.restart();
        }
    }
}
