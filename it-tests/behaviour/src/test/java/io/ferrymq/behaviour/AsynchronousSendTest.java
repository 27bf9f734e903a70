package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.behaviour.fixture.Waits.resultOf;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static java.lang.Thread.State.TIMED_WAITING;
import static java.lang.Thread.State.WAITING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.Recorder;
import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AsynchronousSendTest extends Behaviour {
    private final List<String> completed = new CopyOnWriteArrayList<>();

    @Test
    void completesInOrderOnAnotherThreadAndBeforeCloseReturns() throws Exception {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        JMSContext context = broker.context();
        JMSProducer producer =
                context.createProducer().setAsync(onCompletion(() -> threads.add(Thread.currentThread())));
        for (int number = 0; number < 200; number++) {
            producer.setDeliveryMode(number % 2 == 0 ? PERSISTENT : NON_PERSISTENT)
                    .send(ORDERS, Integer.toString(number));
        }

        context.close();

        assertThat(completed).isEqualTo(numbered(200));
        assertThat(threads).doesNotContain(Thread.currentThread());
        assertThat(contentOf(ORDERS)).containsExactlyInAnyOrderElementsOf(numbered(200));
    }

    @Test
    void keepsItsPlaceAmongSynchronousSends() {
        JMSContext context = broker.context();
        JMSProducer asynchronous = context.createProducer().setAsync(onCompletion(() -> {}));
        for (int number = 0; number < 40; number++) {
            (number % 4 == 3 ? context.createProducer() : asynchronous).send(ORDERS, Integer.toString(number));
        }

        assertThat(contentOf(ORDERS)).isEqualTo(numbered(40));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTransactionEndsOnlyOnceItsListenersHaveReturned(boolean commit) {
        CompletableFuture<Void> mayReturn = new CompletableFuture<>();
        JMSContext context = broker.context(SESSION_TRANSACTED);
        context.createProducer()
                .setAsync(onCompletion(() -> resultOf(mayReturn)))
                .send(ORDERS, "a");

        Background<Void> ending =
                Background.run(commit ? context::commit : context::rollback).awaitBlocked();
        mayReturn.complete(null);
        ending.result();

        assertThat(completed).containsExactly("a");
        assertThat(contentOf(ORDERS)).hasSize(commit ? 1 : 0);
    }

    @Test
    void aListenerCannotEndWhatWouldWaitForItself() throws JMSException {
        Connection connection = broker.connection();
        Session session = connection.createSession(SESSION_TRANSACTED);
        MessageProducer producer = session.createProducer(ORDERS);
        List<ThrowingCallable> endings =
                List.of(session::commit, session::rollback, producer::close, session::close, connection::close);
        List<Throwable> refusals = new CopyOnWriteArrayList<>();

        producer.send(
                session.createTextMessage("a"),
                onCompletion(() -> endings.forEach(ending -> refusals.add(catchThrowable(ending)))));
        session.commit();

        assertThat(refusals).hasSameSizeAs(endings).allMatch(jakarta.jms.IllegalStateException.class::isInstance);
        assertThat(contentOf(ORDERS)).containsExactly("a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"close", "stop", "remove the listener"})
    void aListenerMayEndDeliveriesWhileOneIsCommitting(String way) {
        given(ORDERS, "a", "b");
        JMSContext context = broker.context(SESSION_TRANSACTED);
        JMSConsumer consumer = context.createConsumer(ORDERS);
        Runnable ending = switch (way) {
            case "close" -> consumer::close;
            case "stop" -> context::stop;
            default -> () -> consumer.setMessageListener(null);
        };
        Recorder recorder = new Recorder(order -> {
            context.createProducer().setAsync(onCompletion(ending)).send(INVOICES, "invoice");
            context.commit();
        });

        consumer.setMessageListener(recorder);

        assertThat(recorder.take(1)).containsExactly("a#1");
        assertThat(contentOf(ORDERS)).containsExactly("b");
        assertThat(contentOf(INVOICES)).containsExactly("invoice");
    }

    @Test
    void aListenerThatStopsItsConnectionWaitsForARunningMessageListener() {
        given(ORDERS, "a");
        CompletableFuture<Thread> stopper = new CompletableFuture<>();
        JMSContext context = broker.context();
        Runnable stopping = () -> {
            stopper.complete(Thread.currentThread());
            context.stop();
        };

        context.createConsumer(ORDERS).setMessageListener(order -> {
            context.createProducer().setAsync(onCompletion(stopping)).send(INVOICES, "stopped");
            eventually(() -> assertThat(resultOf(stopper).getState()).isIn(WAITING, TIMED_WAITING));
            completed.add("delivered");
        });

        eventually(() -> assertThat(completed).containsExactly("delivered", "stopped"));
    }

    @Test
    void aListenerThatThrowsDoesNotStopTheNext() {
        JMSContext context = broker.context();
        context.createProducer()
                .setAsync(onCompletion(() -> {
                    throw new UnsupportedOperationException("This listener fails on purpose");
                }))
                .send(ORDERS, "a");
        context.createProducer().setAsync(onCompletion(() -> {})).send(ORDERS, "b");
        context.close();

        assertThat(completed).containsExactly("b");
    }

    @ParameterizedTest
    @ValueSource(ints = {PERSISTENT, NON_PERSISTENT})
    void aSendThatTheBrokerRefusesIsReportedOnceAndNeverCompletes(int deliveryMode) throws JMSException {
        TemporaryQueue gone = broker.context().createTemporaryQueue();
        JMSContext context = broker.context();
        JMSProducer producer = context.createProducer().send(gone, "accepted").setAsync(onCompletion(() -> {}));
        gone.delete();

        // The standard lets either the call or the listener report it.
        Throwable thrown =
                catchThrowable(() -> producer.setDeliveryMode(deliveryMode).send(gone, "refused"));
        if (thrown != null) {
            completed.add(thrown.toString());
        }
        producer.send(ORDERS, "next");
        context.close();

        assertThat(completed).hasSize(2).endsWith("next");
        assertThat(completed.get(0)).contains("InvalidDestination");
    }

    private CompletionListener onCompletion(Runnable action) {
        return new CompletionListener() {
            @Override
            public void onCompletion(Message message) {
                action.run();
                completed.add(textOf(message));
            }

            @Override
            public void onException(Message message, Exception exception) {
                completed.add(exception.toString());
            }
        };
    }
}
