package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.JMSContext.AUTO_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.jms.destination.FerryTopic;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TopicTest extends Behaviour {
    @ParameterizedTest
    @ValueSource(ints = {PERSISTENT, NON_PERSISTENT})
    void givesEverySubscriberEveryMessageInOrder(int deliveryMode) {
        JMSConsumer first = broker.context().createConsumer(PRICES);
        JMSConsumer second = broker.context().createConsumer(PRICES);
        JMSProducer producer = broker.context().createProducer().setDeliveryMode(deliveryMode);
        send(producer, PRICES, numbered(20));

        assertThat(drain(producer, PRICES, first)).isEqualTo(numbered(20));
        assertThat(drain(producer, PRICES, second)).isEqualTo(numbered(20));
    }

    @Test
    void givesASubscriberOnlyWhatIsSentWhileItExists() {
        JMSContext context = broker.context();
        JMSConsumer earlier = context.createConsumer(PRICES);
        send(context, PRICES, "unread");
        earlier.close();
        send(context, PRICES, "unheard");
        JMSConsumer later = context.createConsumer(PRICES);
        send(context, PRICES, "heard");

        assertThat(drain(context.createProducer(), PRICES, later)).containsExactly("heard");
    }

    @Test
    void keepsOneSubscribersChangesToAMessageFromAnother() throws JMSException {
        JMSContext context = broker.context();
        JMSConsumer first = context.createConsumer(PRICES);
        JMSConsumer second = context.createConsumer(PRICES);
        context.createProducer().send(PRICES, new byte[] {1, 2});

        Message changed = next(first);
        changed.getBody(byte[].class)[0] = 9;
        changed.clearBody();

        assertThat(next(second).getBody(byte[].class)).containsExactly(1, 2);
    }

    @Test
    void redeliversOnlyToTheSubscriberThatRolledBack() {
        JMSContext failing = broker.context(SESSION_TRANSACTED);
        JMSConsumer first = failing.createConsumer(PRICES);
        JMSConsumer second = broker.context().createConsumer(PRICES);
        given(PRICES, "a", "b");
        next(first);
        failing.rollback();

        assertThat(takeCounted(first, 2)).containsExactly("a#2", "b#1");
        assertThat(takeCounted(second, 2)).containsExactly("a#1", "b#1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "eu.*       | eu.fr",
                "*.fr       | eu.fr",
                "*          | eu",
                "eu.#       | eu eu.fr eu.fr.paris",
                "#.paris    | eu.fr.paris us.paris",
                "eu.#.paris | eu.fr.paris",
                "*.*.#      | eu.fr eu.fr.paris us.paris europe.de",
                "'#'        | eu eu.fr eu.fr.paris us.paris europe.de"
            })
    void matchesOneWordWithAStarAndAnyNumberWithAHash(String pattern, String matches) {
        JMSContext context = broker.context();
        JMSConsumer consumer = context.createConsumer(context.createTopic(pattern));
        for (String topic : List.of("eu", "eu.fr", "eu.fr.paris", "us.paris", "europe.de")) {
            send(context, context.createTopic(topic), topic);
        }

        List<String> expected = List.of(matches.split(" "));
        assertThat(drain(context.createProducer(), context.createTopic(expected.get(0)), consumer))
                .isEqualTo(expected);
    }

    @Test
    void tellsAWildcardSubscriberWhichTopicAMessageWasSentTo() throws JMSException {
        JMSConsumer consumer = broker.context().createConsumer(new FerryTopic("#"));
        given(PRICES, "a");

        assertThat(next(consumer).getJMSDestination()).isEqualTo(PRICES);
    }

    @Test
    void refusesToSendToAWildcard() {
        assertThatThrownBy(() -> given(new FerryTopic("eu.*"), "a"))
                .isInstanceOf(InvalidDestinationRuntimeException.class)
                .hasMessageContaining("eu.*");
    }

    @Test
    void noLocalLeavesOutEverySessionOfTheSubscribersConnection() {
        JMSContext own = broker.context();
        JMSConsumer consumer = own.createConsumer(PRICES, null, true);
        send(own, PRICES, "own session");
        send(broker.closeLater(own.createContext(AUTO_ACKNOWLEDGE)), PRICES, "own connection");
        given(PRICES, "other connection");

        assertThat(drain(broker.context().createProducer(), PRICES, consumer)).containsExactly("other connection");
    }

    @Test
    void noLocalMeansNothingToAQueue() {
        JMSContext context = broker.context();
        JMSConsumer consumer = context.createConsumer(ORDERS, null, true);
        send(context, ORDERS, "own");

        assertThat(take(consumer, 1)).containsExactly("own");
    }
}
