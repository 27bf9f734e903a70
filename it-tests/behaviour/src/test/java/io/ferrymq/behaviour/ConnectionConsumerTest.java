package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.reportingTo;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.behaviour.fixture.Waits.resultOf;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.Recorder;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.jms.destination.FerryTopic;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.JMSException;
import jakarta.jms.MessageListener;
import jakarta.jms.MessageProducer;
import jakarta.jms.ServerSession;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionConsumerTest extends Behaviour {
    /** A pool of one session, which runs each load on a new thread. */
    private static class Pool implements ServerSessionPool, ServerSession {
        private final Semaphore free = new Semaphore(1);
        private final AtomicInteger requests = new AtomicInteger();
        private final Session session;

        Pool(Session session, MessageListener listener) throws JMSException {
            this.session = session;
            session.setMessageListener(listener);
        }

        @Override
        public ServerSession getServerSession() {
            requests.incrementAndGet();
            free.acquireUninterruptibly();
            return this;
        }

        @Override
        public Session getSession() {
            return session;
        }

        @Override
        public void start() throws JMSException {
            Background.run(() -> {
                try {
                    run();
                } finally {
                    release();
                }
            });
        }

        void run() throws Exception {
            session.run();
        }

        void release() {
            free.release();
        }

        void awaitRequests(int count) {
            eventually(() -> assertThat(requests).hasValue(count));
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

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void takesBackTheLoadOfASessionThatFailsToStartAndTriesAgain(boolean unchecked) throws JMSException {
        given(ORDERS, "a", "b");
        Pool broken = new Pool(connection.createSession(), recorder) {
            @Override
            public void start() throws JMSException {
                if (unchecked) {
                    throw new RejectedExecutionException("This session fails on purpose");
                }
                throw new JMSException("This session fails on purpose");
            }
        };

        consumeWithFirst(broken);

        assertThat(recorder.take(2)).containsExactly("a#1", "b#1");
    }

    @Test
    void loadsNoSessionOfAnotherConnection() throws JMSException {
        given(ORDERS, "a");
        Connection other = broker.connection();
        other.start();

        consumeWithFirst(new Pool(other.createSession(), message -> {}));

        assertThat(recorder.take(1)).containsExactly("a#1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void keepsNoMessageOnceClosedOrStoppedWhileThePoolIsEmpty(boolean close) throws JMSException {
        given(ORDERS, "a");
        Pool pool = new Pool(connection.createSession(), recorder);
        pool.getServerSession();
        ConnectionConsumer consumer = connection.createConnectionConsumer(ORDERS, null, pool, 1);
        connection.start();
        pool.awaitRequests(2);

        try {
            Background.run(close ? consumer::close : connection::stop).result();

            assertThat(takeCounted(broker.context().createConsumer(ORDERS), 1)).containsExactly("a#1");
        } finally {
            pool.release();
        }
    }

    @Test
    void aSessionThatClosesLeavesTheRestOfItsLoadUnseen() throws JMSException {
        given(ORDERS, "a", "b", "c");
        CompletableFuture<Void> entered = new CompletableFuture<>();
        CompletableFuture<Void> mayReturn = new CompletableFuture<>();
        Session session = connection.createSession();
        CompletableFuture<Void> ran = new CompletableFuture<>();
        MessageProducer producer = session.createProducer(INVOICES);
        Recorder listener = new Recorder(message -> {
            if (entered.complete(null)) {
                resultOf(mayReturn);
                // This holds the close half-way, where the run could otherwise overtake it.
                producer.send(session.createTextMessage("invoice"), reportingTo(outcome -> resultOf(ran)));
            }
        });
        Pool pool = new Pool(session, listener) {
            @Override
            void run() {
                session.run();
                ran.complete(null);
            }
        };
        ConnectionConsumer consumer = connection.createConnectionConsumer(ORDERS, null, pool, 3);
        connection.start();
        resultOf(entered);
        consumer.close();

        Background<Void> closing = Background.run(session::close).awaitBlocked();
        mayReturn.complete(null);
        closing.result();

        assertThat(takeCounted(broker.context().createConsumer(ORDERS), 2)).containsExactlyInAnyOrder("b#1", "c#1");
    }

    @Test
    void anXaSessionReceivesInTheBranchThatItsServerStartsAroundTheRun() throws JMSException {
        given(ORDERS, "a");
        XAConnection xaConnection = broker.closeLater(broker.factory().createXAConnection());
        XASession session = xaConnection.createXASession();
        AtomicInteger runs = new AtomicInteger();
        CompletableFuture<Void> committed = new CompletableFuture<>();
        Pool rollingBackOnce = new Pool(session, recorder) {
            @Override
            void run() throws XAException {
                XAResource resource = session.getXAResource();
                Xid xid = new TestXid("run " + runs.incrementAndGet());
                resource.start(xid, TMNOFLAGS);
                session.run();
                resource.end(xid, TMSUCCESS);
                if (runs.get() == 1) {
                    resource.rollback(xid);
                } else {
                    resource.commit(xid, true);
                    committed.complete(null);
                }
            }
        };

        xaConnection.createConnectionConsumer(ORDERS, null, rollingBackOnce, 1);
        xaConnection.start();

        assertThat(recorder.take(2)).containsExactly("a#1", "a#2");
        resultOf(committed);
        xaConnection.close();
        assertThat(contentOf(ORDERS)).isEmpty();
    }

    @Test
    void aSharedDurableOneCollectsForAWildcardWithNoClientId() throws JMSException {
        Topic everyPrice = new FerryTopic("prices.#");
        Pool pool = new Pool(connection.createSession(), recorder);
        connection.start();
        connection
                .createSharedDurableConnectionConsumer(everyPrice, "audit", null, pool, 1)
                .close();
        given(new FerryTopic("news.eu"), "unmatched");
        given(new FerryTopic("prices.eu"), "a");

        connection.createSharedDurableConnectionConsumer(everyPrice, "audit", null, pool, 1);

        assertThat(recorder.take(1)).containsExactly("a#1");
    }

    /** Consumes from a pool that gives out this session once, and then a sound one. */
    private void consumeWithFirst(ServerSession first) throws JMSException {
        Pool sound = new Pool(connection.createSession(), recorder);
        AtomicBoolean given = new AtomicBoolean();
        connection.createConnectionConsumer(
                ORDERS, null, () -> given.getAndSet(true) ? sound.getServerSession() : first, 2);
        connection.start();
    }
}
