package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.counted;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static jakarta.jms.JMSContext.AUTO_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.DUPS_OK_ACKNOWLEDGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.Recorder;
import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A call on a session while another is under way. */
class OverlappingCallsTest extends Behaviour {
    @ParameterizedTest
    @ValueSource(ints = {AUTO_ACKNOWLEDGE, DUPS_OK_ACKNOWLEDGE})
    void aReceiveWithinAListenerAcknowledgesOnlyItsOwnMessage(int mode) {
        given(ORDERS, "order");
        given(INVOICES, "invoice");
        JMSContext context = broker.context(mode);
        JMSConsumer invoices = context.createConsumer(INVOICES);
        Recorder recorder = new Recorder(message -> {
            if (counted(message).equals("order#1")) {
                throw new UnsupportedOperationException("Fails on purpose, after " + textOf(next(invoices)));
            }
        });

        context.createConsumer(ORDERS).setMessageListener(recorder);

        assertThat(recorder.take(2)).containsExactly("order#1", "order#2");
        context.close();
        assertThat(contentOf(INVOICES)).isEmpty();
    }

    @Test
    void aConsumerThatIsBeingMadeClosesWithItsSession() throws JMSException {
        Connection connection = broker.connection();
        Session session = connection.createSession();
        Topic overtaken = () -> nameAfterClosing(session, "prices");

        assertThatThrownBy(() -> session.createSharedDurableConsumer(overtaken, "audit"))
                .isInstanceOf(jakarta.jms.IllegalStateException.class);
        assertThatCode(() -> connection.createSession().unsubscribe("audit"))
                .as("deleting a subscription that has no consumer")
                .doesNotThrowAnyException();
    }

    @Test
    void anAsynchronousSendThatIsUnderWayCompletesThoughItsSessionCloses() throws JMSException {
        List<String> outcomes = new CopyOnWriteArrayList<>();
        CompletionListener listener = new CompletionListener() {
            @Override
            public void onCompletion(Message message) {
                outcomes.add(textOf(message));
            }

            @Override
            public void onException(Message message, Exception exception) {
                outcomes.add(exception.toString());
            }
        };
        Session session = broker.connection().createSession();
        MessageProducer producer = session.createProducer(null);
        Queue overtaken = () -> nameAfterClosing(session, "orders");

        producer.send(ORDERS, session.createTextMessage("a"), listener);
        producer.send(overtaken, session.createTextMessage("b"), listener);
        Background.run(producer::close).result();

        assertThat(outcomes).containsExactly("a", "b");
        assertThat(contentOf(ORDERS)).containsExactly("a", "b");
    }

    /** Another provider's destination is asked for its name in the middle of a call, so it can time a close exactly. */
    private static String nameAfterClosing(Session session, String name) {
        Background.run(session::close).result();
        return name;
    }
}
