package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Behaviour;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedSubscriptionTest extends Behaviour {
    private static final String WORKERS = "workers";

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void givesEachMessageToOneOfItsConsumers(boolean durable) {
        JMSConsumer first = join(broker.context(), durable, null);
        JMSConsumer second = join(broker.context(), durable, null);
        given(PRICES, "a", "b", "c", "d");

        List<String> received = new ArrayList<>(take(first, 2));
        first.close();
        received.addAll(drain(broker.context().createProducer(), PRICES, second));

        assertThat(received).containsExactlyInAnyOrder("a", "b", "c", "d");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void isNamedByClientIdAndNameTogether(boolean durable) {
        JMSConsumer anonymous = join(broker.context(), durable, null);
        JMSConsumer named = join(broker.contextOf("shop"), durable, null);
        given(PRICES, "a");

        assertThat(take(anonymous, 1)).containsExactly("a");
        assertThat(take(named, 1)).containsExactly("a");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void changesItsSelectorOnlyWhileItHasNoConsumer(boolean durable) {
        JMSContext context = broker.context();
        JMSConsumer selective = join(context, durable, "JMSPriority > 1");
        given(PRICES, "old terms");

        assertThatThrownBy(() -> join(context, durable, null))
                .isInstanceOf(JMSRuntimeException.class)
                .hasMessageContainingAll(WORKERS, "another topic or selector");
        selective.close();
        assertThat(drain(context.createProducer(), PRICES, join(context, durable, null)))
                .isEmpty();
    }

    @Test
    void endsWithItsLastConsumerUnlessItIsDurable() {
        JMSContext context = broker.context();
        JMSConsumer consumer = join(context, false, null);
        given(PRICES, "unread");
        consumer.close();

        assertThat(drain(context.createProducer(), PRICES, join(context, false, null)))
                .isEmpty();
    }

    @Test
    void outlastsARestartUntilItIsUnsubscribedIfItIsDurable() throws Exception {
        join(broker.context(), true, null);
        broker.restart();
        given(PRICES, "a", "b");
        JMSContext context = broker.context();
        try (JMSConsumer consumer = join(context, true, null)) {
            assertThat(take(consumer, 1)).containsExactly("a");
        }

        context.unsubscribe(WORKERS);

        assertThat(drain(context.createProducer(), PRICES, join(context, true, null)))
                .isEmpty();
    }

    @Test
    void aDurableAndANonDurableOneMayHaveTheSameName() {
        JMSConsumer durable = join(broker.context(), true, null);
        JMSConsumer nonDurable = join(broker.context(), false, null);
        given(PRICES, "a");

        assertThat(take(durable, 1)).containsExactly("a");
        assertThat(take(nonDurable, 1)).containsExactly("a");
    }

    @Test
    void aSharedAndAnUnsharedDurableOneMayNotHaveTheSameName() {
        JMSContext context = broker.contextOf("shop");
        context.createSharedDurableConsumer(PRICES, "shared").close();
        context.createDurableConsumer(PRICES, "unshared").close();

        assertThatThrownBy(() -> context.createDurableConsumer(PRICES, "shared"))
                .isInstanceOf(JMSRuntimeException.class)
                .hasMessageContaining("is shared");
        assertThatThrownBy(() -> context.createSharedDurableConsumer(PRICES, "unshared"))
                .isInstanceOf(JMSRuntimeException.class)
                .hasMessageContaining("is not shared");
    }

    private static JMSConsumer join(JMSContext context, boolean durable, String selector) {
        return durable
                ? context.createSharedDurableConsumer(PRICES, WORKERS, selector)
                : context.createSharedConsumer(PRICES, WORKERS, selector);
    }
}
