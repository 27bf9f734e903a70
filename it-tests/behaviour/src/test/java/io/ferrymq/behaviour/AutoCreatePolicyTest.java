package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Administered;
import io.ferrymq.jms.destination.FerryTopic;
import io.ferrymq.protocol.message.Address;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Topic;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Destinations that may not be made on first use. */
class AutoCreatePolicyTest extends Administered {
    @Test
    void onlyQueuesThatAreNamedOrCreatedCanBeUsed() throws Exception {
        broker.restartWithPolicies("queue.#.autoCreate = false", "queue.invoices.autoCreate = true");
        JMSContext context = broker.context();
        assertUnknown(() -> send(context, ORDERS, "a"));
        assertUnknown(() -> send(broker.context(JMSContext.SESSION_TRANSACTED), ORDERS, "a"));
        assertUnknown(() -> context.createConsumer(ORDERS));
        send(context, INVOICES, "x");
        send(context, context.createTemporaryQueue(), "y");

        operator().create(Address.queue("orders"));
        broker.restart();
        given(ORDERS, "a");
        assertThat(waitingIn(ORDERS)).containsExactly("a");
    }

    @Test
    void aTopicMustBeCreatedOrHaveASubscriptionAlready() throws Exception {
        Topic news = new FerryTopic("news");
        broker.contextOf("shop").createDurableConsumer(news, "audit");
        broker.restartWithPolicies("topic.#.autoCreate = false");
        JMSContext context = broker.contextOf("shop");
        assertUnknown(() -> send(context, PRICES, "a"));
        assertUnknown(() -> context.createConsumer(PRICES));

        operator().create(Address.topic("prices"));
        JMSConsumer consumer = context.createConsumer(new FerryTopic("#"));
        send(context, PRICES, "a");
        send(context, news, "b");

        assertThat(take(consumer, 2)).containsExactly("a", "b");
        assertUnknown(() -> send(context, new FerryTopic("pirces"), "c"));
    }

    private static void assertUnknown(ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOf(InvalidDestinationRuntimeException.class)
                .hasMessageContaining("autoCreate");
    }
}
