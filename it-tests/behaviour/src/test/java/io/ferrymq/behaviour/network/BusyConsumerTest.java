package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Texts.messagesOf;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.padded;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static io.ferrymq.behaviour.fixture.Texts.textsOf;
import static io.ferrymq.behaviour.network.Rig.INVOICES;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Background;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.QueueBrowser;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A consumer whose messages come in quick succession reads the socket itself, and must behave as any other does. */
class BusyConsumerTest extends BehindProxy {
    private static final int WARM_UP = 50;

    @Test
    void aCloseFromAnotherThreadEndsItsWait() {
        JMSConsumer consumer = client().context(JMSContext.DUPS_OK_ACKNOWLEDGE).createConsumer(ORDERS);
        Background<Message> receiving = waitAfterARush(consumer).awaitBlocked();

        consumer.close();

        assertThat(receiving.result()).isNull();
    }

    @Test
    void anInterruptEndsItsWaitAndHarmsNothingElse() {
        JMSConsumer consumer = client().context(JMSContext.DUPS_OK_ACKNOWLEDGE).createConsumer(ORDERS);
        Background<Message> receiving = waitAfterARush(consumer);

        receiving.interrupt();

        assertThatThrownBy(receiving::result).hasStackTraceContaining("interrupted while it waited");
        rig.direct().given(ORDERS, "later");
        assertThat(take(consumer, 1)).containsExactly("later");
        assertThat(proxy.connectionsMade()).isOne();
    }

    @Test
    void aLostConnectionIsMadeAgain() {
        JMSContext context = client().context(JMSContext.CLIENT_ACKNOWLEDGE);
        JMSConsumer consumer = context.createConsumer(ORDERS);
        rush(consumer);
        context.acknowledge();
        Background<Message> receiving = Background.call(consumer::receive);

        briefOutage();
        rig.direct().given(ORDERS, "later");

        assertThat(textOf(receiving.result())).isEqualTo("later");
    }

    @Test
    void anotherSessionOfItsConnectionIsStillServedOnceItHasLeft() {
        JMSContext context = client().context(JMSContext.DUPS_OK_ACKNOWLEDGE);
        JMSConsumer other = rig.closeLater(context.createContext(JMSContext.DUPS_OK_ACKNOWLEDGE))
                .createConsumer(INVOICES);
        rush(context.createConsumer(ORDERS));
        Background<Message> receiving = Background.call(other::receive).awaitBlocked();

        rig.direct().given(INVOICES, "later");

        assertThat(textOf(receiving.result())).isEqualTo("later");
    }

    @Test
    void timeoutsInTheMiddleOfALargeMessageLoseNoneOfIt() {
        JMSConsumer consumer = client().context(JMSContext.DUPS_OK_ACKNOWLEDGE).createConsumer(ORDERS);
        String large = padded("large", 1 << 20);
        rush(consumer);
        proxy.delay(Duration.ofMillis(3));

        Background<Void> sending = Background.run(() -> rig.direct().given(ORDERS, large));
        Message message = Stream.generate(() -> consumer.receive(1))
                .limit(10_000)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();

        sending.result();
        assertThat(textOf(message)).isEqualTo(large);
    }

    @Test
    void aBrowserOfItsConnectionSeesWhatIsOnTheWayToIt() throws JMSException {
        JMSContext context = client().context(JMSContext.DUPS_OK_ACKNOWLEDGE);
        JMSContext sender = rig.direct().context();
        JMSConsumer consumer = context.createConsumer(ORDERS);
        QueueBrowser browser = context.createBrowser(ORDERS);

        for (int round = 0; round < 3; round++) {
            rush(consumer);
            send(sender, ORDERS, "a", "b");

            assertThat(textsOf(messagesOf(browser))).containsExactly("a", "b");
            assertThat(takeCounted(consumer, 2)).containsExactly("a#1", "b#1");
        }
    }

    private Background<Message> waitAfterARush(JMSConsumer consumer) {
        rush(consumer);
        return Background.call(consumer::receive);
    }

    private void rush(JMSConsumer consumer) {
        send(rig.direct().context().createProducer(), ORDERS, numbered(WARM_UP));
        assertThat(take(consumer, WARM_UP)).isEqualTo(numbered(WARM_UP));
    }
}
