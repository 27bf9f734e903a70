package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.Recorder;
import jakarta.jms.Destination;
import jakarta.jms.InvalidSelectorRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelectorTest extends Behaviour {
    private static final int DEEP = 6000;

    @Test
    void selectsByPropertiesAndHeadersAndLeavesTheRestInOrder() {
        JMSContext context = broker.context();
        context.createProducer().setProperty("total", 50).setJMSType("order").send(ORDERS, "small");
        context.createProducer().setProperty("total", 500).setJMSType("order").send(ORDERS, "large");
        context.createProducer().setProperty("total", 500).setJMSType("refund").send(ORDERS, "refund");

        try (JMSConsumer consumer = context.createConsumer(ORDERS, "total > 100 AND JMSType LIKE 'ord%'")) {
            assertThat(take(consumer, 1)).containsExactly("large");
            assertThat(consumer.receiveNoWait()).isNull();
        }
        assertThat(contentOf(ORDERS)).containsExactly("small", "refund");
    }

    @ParameterizedTest
    @ValueSource(strings = {"region NOT IN ('north')", "region NOT LIKE 'n%'"})
    void aNegatedStringTestSelectsOnlyStrings(String selector) {
        JMSContext context = broker.context();
        context.createProducer().setProperty("region", 7).send(ORDERS, "number");
        context.createProducer().setProperty("region", "south").send(ORDERS, "string");

        assertThat(take(context.createConsumer(ORDERS, selector), 1)).containsExactly("string");
    }

    @Test
    void findsAMessageByTheIdThatItsSenderSaw() throws JMSException {
        given(ORDERS, "other");
        JMSContext context = broker.context();
        Message sent = context.createTextMessage("wanted");
        context.createProducer().send(ORDERS, sent);

        assertThat(take(context.createConsumer(ORDERS, "JMSMessageID = '" + sent.getJMSMessageID() + "'"), 1))
                .containsExactly("wanted");
    }

    @Test
    void givesEachSubscriberWhatItsOwnSelectorAsksFor() {
        JMSContext context = broker.context();
        JMSConsumer low = context.createConsumer(PRICES, "number < 2");
        JMSConsumer all = context.createConsumer(PRICES);
        JMSConsumer high = context.createConsumer(PRICES, "number > 0");
        sendNumbers(PRICES, 3);

        JMSProducer toAll = context.createProducer().setProperty("number", 1);
        assertThat(drain(toAll, PRICES, low)).containsExactly("0", "1");
        assertThat(drain(toAll, PRICES, all)).containsExactly("0", "1", "2");
        assertThat(drain(toAll, PRICES, high)).containsExactly("1", "2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"64MiB", "0"})
    void reachesTheEndOfADeepQueue(String memoryBudget) throws Exception {
        broker.restartWith("memoryBudget=" + memoryBudget);
        sendNumbers(ORDERS, DEEP);

        JMSConsumer consumer = broker.context().createConsumer(ORDERS, "number = 7 OR number = 5999");

        assertThat(take(consumer, 2)).containsExactly("7", "5999");
    }

    @Test
    void wakesAListenerForAMatchBehindADeepQueue() {
        JMSContext context = broker.context();
        Recorder recorder = new Recorder();
        context.createConsumer(ORDERS, "number = 5999").setMessageListener(recorder);
        sendNumbers(ORDERS, DEEP);

        assertThat(recorder.take(1)).containsExactly("5999#1");
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 2 * DEEP})
    void selectsAgainInOrderAfterARollback(int count) {
        sendNumbers(ORDERS, count);
        JMSContext context = broker.context(SESSION_TRANSACTED);
        JMSConsumer consumer = context.createConsumer(ORDERS, "number / 2 * 2 = number");
        List<String> evens = IntStream.range(0, count / 2)
                .mapToObj(half -> Integer.toString(2 * half))
                .toList();
        take(consumer, evens.size() - 1);

        context.rollback();

        assertThat(take(consumer, evens.size())).isEqualTo(evens);
    }

    @Test
    void findsAMessageThatAnotherConsumerGivesBackBehindIt() {
        sendNumbers(ORDERS, 2);
        JMSContext holder = broker.context(SESSION_TRANSACTED);
        next(holder.createConsumer(ORDERS, "number = 0"));
        JMSConsumer consumer = broker.context().createConsumer(ORDERS, "number >= 0");
        assertThat(take(consumer, 1)).containsExactly("1");

        holder.close();

        assertThat(takeCounted(consumer, 1)).containsExactly("0#2");
    }

    @Test
    void refusesABadSelectorWhereverOneIsGiven() {
        JMSContext context = broker.context();
        String bad = "colour = ";

        assertThat(List.<ThrowingCallable>of(
                        () -> context.createConsumer(ORDERS, bad),
                        () -> context.createConsumer(PRICES, bad),
                        () -> context.createSharedConsumer(PRICES, "workers", bad),
                        () -> context.createBrowser(ORDERS, bad),
                        () -> context.createConsumer(ORDERS, "(".repeat(10_000) + "TRUE" + ")".repeat(10_000))))
                .allSatisfy(call -> assertThatThrownBy(call).isInstanceOf(InvalidSelectorRuntimeException.class));
    }

    private void sendNumbers(Destination destination, int count) {
        try (JMSContext context = broker.context(SESSION_TRANSACTED)) {
            for (int number = 0; number < count; number++) {
                context.createProducer().setProperty("number", number).send(destination, Integer.toString(number));
            }
            context.commit();
        }
    }
}
