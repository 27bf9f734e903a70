package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static io.ferrymq.behaviour.fixture.Waits.resultOf;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.Recorder;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.JMSException;
import jakarta.jms.MessageListener;
import jakarta.jms.ServerSession;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Session;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionConsumerTest extends Behaviour {
    /** A pool of one session, which runs each load on a new thread. */
    private static final class Pool implements ServerSessionPool, ServerSession {
        private final Semaphore free = new Semaphore(1);
        private final Session session;

        Pool(Session session, MessageListener listener) throws JMSException {
            this.session = session;
            session.setMessageListener(listener);
        }

        @Override
        public ServerSession getServerSession() {
            free.acquireUninterruptibly();
            return this;
        }

        @Override
        public Session getSession() {
            return session;
        }

        @Override
        public void start() {
            Background.run(() -> {
                try {
                    session.run();
                } finally {
                    free.release();
                }
            });
        }
    }

    private final Recorder recorder = new Recorder();
    private Connection connection;

    @BeforeEach
    void connect() throws JMSException {
        connection = broker.connection();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 10})
    void loadsAPoolsSessionsWithWhatItSelects(int maxMessages) throws JMSException {
        given(ORDERS, "a", "b");
        broker.context().createProducer().setPriority(9).send(ORDERS, "unselected");
        connection.createConnectionConsumer(
                ORDERS, "JMSPriority = 4", new Pool(connection.createSession(), recorder), maxMessages);
        connection.start();
        given(ORDERS, "c");

        assertThat(recorder.take(3)).containsExactly("a#1", "b#1", "c#1");
        connection.close();
        assertThat(contentOf(ORDERS)).containsExactly("unselected");
    }

    @Test
    void settlesByTheModeOfThePoolsSession() throws JMSException {
        given(ORDERS, "a");
        Session session = connection.createSession(SESSION_TRANSACTED);
        Recorder undecided = new Recorder(message -> {
            if (message.getJMSRedelivered()) {
                session.commit();
            } else {
                session.rollback();
            }
        });
        connection.createConnectionConsumer(ORDERS, null, new Pool(session, undecided), 1);
        connection.start();

        assertThat(undecided.take(2)).containsExactly("a#1", "a#2");
        connection.close();
        assertThat(contentOf(ORDERS)).isEmpty();
    }

    @Test
    void aDurableOneMissesNothingWhileItIsClosed() throws JMSException {
        connection.setClientID("shop");
        Pool pool = new Pool(connection.createSession(), recorder);
        connection.start();
        connection
                .createDurableConnectionConsumer(PRICES, "audit", null, pool, 1)
                .close();
        given(PRICES, "a");

        connection.createDurableConnectionConsumer(PRICES, "audit", null, pool, 1);

        assertThat(recorder.take(1)).containsExactly("a#1");
    }

    @Test
    void sharedOnesDivideTheirSubscription() throws JMSException {
        for (int i = 0; i < 2; i++) {
            connection.createSharedConnectionConsumer(
                    PRICES, "workers", null, new Pool(connection.createSession(), recorder), 1);
        }
        connection.start();
        given(PRICES, "a", "b", "c");

        assertThat(recorder.take(3)).containsExactlyInAnyOrder("a#1", "b#1", "c#1");
    }

    @Test
    void losesNothingWhenThePoolFails() throws JMSException {
        CompletableFuture<Void> asked = new CompletableFuture<>();
        given(ORDERS, "a");
        ConnectionConsumer consumer = connection.createConnectionConsumer(
                ORDERS,
                null,
                () -> {
                    asked.complete(null);
                    throw new JMSException("This pool fails on purpose");
                },
                1);
        connection.start();
        resultOf(asked);
        consumer.close();

        assertThat(takeCounted(broker.context().createConsumer(ORDERS), 1)).containsExactly("a#1");
    }

    @Test
    void asksAgainAfterThePoolHasFailed() throws JMSException {
        Pool pool = new Pool(connection.createSession(), recorder);
        AtomicBoolean failedOnce = new AtomicBoolean();
        connection.createConnectionConsumer(
                ORDERS,
                null,
                () -> {
                    if (!failedOnce.getAndSet(true)) {
                        throw new JMSException("This pool fails on purpose");
                    }
                    return pool.getServerSession();
                },
                1);
        connection.start();
        given(ORDERS, "a");

        assertThat(recorder.take(1)).containsExactly("a#1");
    }
}
