package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static io.ferrymq.behaviour.fixture.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.Recorder;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Session;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CloseAndStopTest extends Behaviour {
    /** The calls that must wait for a listener. */
    enum Ending {
        STOP_CONNECTION,
        CLOSE_CONNECTION,
        CLOSE_SESSION,
        CLOSE_CONSUMER
    }

    private Connection connection;
    private Session session;
    private MessageConsumer consumer;

    @BeforeEach
    void connect() throws JMSException {
        connection = broker.connection();
        session = connection.createSession();
        consumer = session.createConsumer(ORDERS);
    }

    @Test
    void aConnectionSendsAtOnceButDeliversOnlyWhileItIsStarted() throws JMSException {
        session.createProducer(ORDERS).send(session.createTextMessage("a"));
        given(ORDERS, "b");
        assertThat(consumer.receiveNoWait()).isNull();

        connection.start();
        assertThat(textOf(next(consumer))).isEqualTo("a");

        connection.stop();
        assertThat(consumer.receiveNoWait()).isNull();
    }

    @Test
    void startingWakesAReceiveThatIsWaiting() throws JMSException {
        given(ORDERS, "a");
        Background<Message> receiving =
                Background.<Message>call(consumer::receive).awaitBlocked();

        connection.start();

        assertThat(textOf(receiving.result())).isEqualTo("a");
    }

    @Test
    void aStoppedConnectionLeavesMessagesToOthersAndThenCarriesOn() throws JMSException {
        Recorder recorder = new Recorder();
        consumer.setMessageListener(recorder);
        connection.start();
        given(ORDERS, "a");
        assertThat(recorder.take(1)).containsExactly("a#1");

        connection.stop();
        given(ORDERS, "b");
        assertThat(contentOf(ORDERS)).containsExactly("b");

        given(ORDERS, "c");
        connection.start();
        assertThat(recorder.take(1)).containsExactly("c#1");
    }

    @ParameterizedTest
    @EnumSource(names = "CLOSE_.*", mode = EnumSource.Mode.MATCH_ALL)
    void closingEndsAWaitingReceiveWithNull(Ending ending) throws JMSException {
        connection.start();
        Background<Message> receiving =
                Background.<Message>call(consumer::receive).awaitBlocked();

        end(ending);

        assertThat(receiving.result()).isNull();
    }

    @ParameterizedTest
    @EnumSource
    void waitsForARunningListenerWhichKeepsTheUseOfItsSession(Ending ending) throws JMSException {
        CompletableFuture<Void> entered = new CompletableFuture<>();
        CompletableFuture<Void> mayLeave = new CompletableFuture<>();
        given(ORDERS, "a", "b");
        consumer.setMessageListener(new Recorder(message -> {
            entered.complete(null);
            resultOf(mayLeave);
            session.createProducer(INVOICES).send(message);
        }));
        connection.start();
        resultOf(entered);

        Background<Void> ender = Background.run(() -> end(ending)).awaitBlocked();
        mayLeave.complete(null);
        ender.result();

        assertThat(contentOf(INVOICES)).containsExactly("a");
        connection.close();
        assertThat(contentOf(ORDERS)).containsExactly("b");
    }

    @Test
    void aSecondCloseAlsoWaitsUntilTheConnectionHasClosed() throws JMSException {
        CompletableFuture<Void> entered = new CompletableFuture<>();
        CompletableFuture<Void> mayLeave = new CompletableFuture<>();
        given(ORDERS, "a");
        consumer.setMessageListener(message -> {
            entered.complete(null);
            resultOf(mayLeave);
        });
        connection.start();
        resultOf(entered);

        try {
            Background.run(connection::close).awaitBlocked();
            Background.run(connection::close).awaitBlocked();
        } finally {
            mayLeave.complete(null);
        }
    }

    @ParameterizedTest
    @EnumSource(names = "CLOSE_CONSUMER", mode = EnumSource.Mode.EXCLUDE)
    void aListenerCannotEndWhatWouldWaitForItself(Ending ending) throws JMSException {
        CompletableFuture<Throwable> refusal = new CompletableFuture<>();
        Recorder recorder = new Recorder(message -> refusal.complete(catchThrowable(() -> end(ending))));
        consumer.setMessageListener(recorder);
        connection.start();
        given(ORDERS, "a", "b");

        assertThat(resultOf(refusal)).isInstanceOf(jakarta.jms.IllegalStateException.class);
        assertThat(recorder.take(2)).containsExactly("a#1", "b#1");
    }

    @Test
    void closingAConnectionClosesAllThatItMadeAndCanBeRepeated() throws JMSException {
        MessageProducer producer = session.createProducer(ORDERS);
        QueueBrowser browser = session.createBrowser(ORDERS);
        Message message = session.createMessage();

        connection.close();

        assertThat(List.<ThrowingCallable>of(
                        connection::start,
                        connection::createSession,
                        session::createMessage,
                        consumer::receiveNoWait,
                        browser::getEnumeration,
                        () -> producer.send(message)))
                .allSatisfy(use -> assertThatThrownBy(use).isInstanceOf(jakarta.jms.IllegalStateException.class));
        for (AutoCloseable closed : List.of(connection, session, consumer, producer, browser)) {
            assertDoesNotThrow(closed::close);
        }
    }

    private void end(Ending ending) throws JMSException {
        switch (ending) {
            case STOP_CONNECTION -> connection.stop();
            case CLOSE_CONNECTION -> connection.close();
            case CLOSE_SESSION -> session.close();
            case CLOSE_CONSUMER -> consumer.close();
        }
    }
}
