package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.jms.destination.FerryTopic;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.InvalidSelectorRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Topic;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurableSubscriptionTest extends Behaviour {
    private static final String CLIENT = "shop";
    private static final String AUDIT = "audit";

    @Test
    void collectsMessagesWhileItHasNoConsumer() {
        subscribe(PRICES, null, false);
        JMSContext context = broker.contextOf(CLIENT);
        send(context, PRICES, "persistent");
        context.createProducer().setDeliveryMode(NON_PERSISTENT).send(PRICES, "non-persistent");

        assertThat(take(context.createDurableConsumer(PRICES, AUDIT), 2))
                .containsExactlyInAnyOrder("persistent", "non-persistent");
    }

    @Test
    void outlastsARestartWithItsWildcardSelectorAndMessages() throws Exception {
        Topic all = new FerryTopic("prices.#");
        subscribe(all, "wanted", false);
        broker.context().createProducer().setProperty("wanted", true).send(PRICES, "before");
        broker.restart();
        given(PRICES, "unwanted");
        JMSProducer producer = broker.context().createProducer().setProperty("wanted", true);
        producer.send(PRICES, "after");

        JMSConsumer consumer = broker.contextOf(CLIENT).createDurableConsumer(all, AUDIT, "wanted", false);
        assertThat(drain(producer, PRICES, consumer)).containsExactly("before", "after");
    }

    @Test
    void isNamedByClientIdAndNameTogetherAndKeepsItsOwnPlace() throws Exception {
        subscribe(PRICES, null, false);
        JMSConsumer other = broker.contextOf("other").createDurableConsumer(PRICES, AUDIT);
        given(PRICES, "a", "b");
        assertThat(take(other, 1)).containsExactly("a");
        broker.restart();

        assertThat(resume()).containsExactly("a", "b");
        assertThat(take(broker.contextOf("other").createDurableConsumer(PRICES, AUDIT), 1))
                .containsExactly("b");
    }

    @Test
    void needsAClientIdUnlessItIsShared() {
        assertThatThrownBy(() -> broker.context().createDurableConsumer(PRICES, AUDIT))
                .isInstanceOf(IllegalStateRuntimeException.class)
                .hasMessageContaining("client ID");
    }

    @Test
    void needsAName() {
        assertThatThrownBy(() -> broker.contextOf(CLIENT).createDurableConsumer(PRICES, null))
                .isInstanceOf(JMSRuntimeException.class)
                .hasMessageContaining("subscription");
    }

    @Test
    void hasOneConsumerAtATime() {
        JMSContext context = broker.contextOf(CLIENT);
        context.createDurableConsumer(PRICES, AUDIT);

        assertThatThrownBy(() -> context.createDurableConsumer(PRICES, AUDIT))
                .isInstanceOf(JMSRuntimeException.class)
                .hasMessageContainingAll(AUDIT, CLIENT, "already has a consumer");
    }

    @ParameterizedTest
    @CsvSource({"prices.#, , false", "prices, JMSPriority > 1, false", "prices, , true"})
    void startsAfreshWithAnotherTopicSelectorOrNoLocal(String topic, String selector, boolean noLocal)
            throws Exception {
        subscribe(new FerryTopic(topic), selector, noLocal);
        given(PRICES, "old terms");
        subscribe(PRICES, null, false);
        given(PRICES, "new terms");
        broker.restart();

        assertThat(resume()).containsExactly("new terms");
    }

    @Test
    void takesAnEmptySelectorForNone() {
        subscribe(PRICES, "", false);
        given(PRICES, "a");

        assertThat(resume()).containsExactly("a");
    }

    @Test
    void survivesAnAttemptToChangeItToABadSelector() {
        subscribe(PRICES, null, false);
        given(PRICES, "a");

        assertThatThrownBy(() -> subscribe(PRICES, "a =", false)).isInstanceOf(InvalidSelectorRuntimeException.class);
        assertThat(resume()).containsExactly("a");
    }

    @Test
    void noLocalLeavesOutEveryConnectionWithTheClientId() throws Exception {
        subscribe(PRICES, null, true);
        broker.restart();
        JMSContext context = broker.contextOf(CLIENT);
        send(context, PRICES, "own");
        given(PRICES, "other");

        JMSConsumer consumer = context.createDurableConsumer(PRICES, AUDIT, null, true);
        assertThat(drain(broker.context().createProducer(), PRICES, consumer)).containsExactly("other");
    }

    @Test
    void unsubscribingEndsItAndItsMessagesForGood() throws Exception {
        subscribe(PRICES, null, false);
        given(PRICES, "before");
        broker.contextOf(CLIENT).unsubscribe(AUDIT);
        given(PRICES, "after");
        broker.restart();

        assertThat(resume()).isEmpty();
    }

    @Test
    void cannotBeUnsubscribedWhileItHasAConsumer() {
        JMSContext context = broker.contextOf(CLIENT);
        JMSConsumer consumer = context.createDurableConsumer(PRICES, AUDIT);

        assertThatThrownBy(() -> context.unsubscribe(AUDIT))
                .isInstanceOf(JMSRuntimeException.class)
                .hasMessageContaining("still has a consumer");
        given(PRICES, "a");
        assertThat(take(consumer, 1)).containsExactly("a");
    }

    @Test
    void cannotBeUnsubscribedByAnotherClient() {
        subscribe(PRICES, null, false);

        assertThatThrownBy(() -> broker.contextOf("other").unsubscribe(AUDIT))
                .isInstanceOf(InvalidDestinationRuntimeException.class)
                .hasMessageContaining(AUDIT);
    }

    private void subscribe(Topic topic, String selector, boolean noLocal) {
        try (JMSContext context = broker.contextOf(CLIENT)) {
            context.createDurableConsumer(topic, AUDIT, selector, noLocal);
        }
    }

    private List<String> resume() {
        JMSContext context = broker.contextOf(CLIENT);
        return drain(context.createProducer(), PRICES, context.createDurableConsumer(PRICES, AUDIT));
    }
}
