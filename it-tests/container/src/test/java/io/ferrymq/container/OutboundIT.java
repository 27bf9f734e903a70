package io.ferrymq.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.container.app.Patience;
import io.ferrymq.container.app.Post;
import io.ferrymq.container.outbound.Inspector;
import io.ferrymq.container.outbound.Sender;
import io.ferrymq.container.server.Names;
import jakarta.inject.Inject;
import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueConnectionFactory;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.Topic;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicConnectionFactory;
import jakarta.jms.TopicSession;
import jakarta.jms.TopicSubscriber;
import jakarta.transaction.Status;
import jakarta.transaction.SystemException;
import jakarta.transaction.UserTransaction;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.asset.EmptyAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** Pooled connections, used from the web container, where these tests run, and from a session bean. */
@ArquillianTest
public class OutboundIT {
    private static final long WAIT_MILLIS = Patience.LIMIT.toMillis();

    @Inject
    private Sender sender;

    @Inject
    private Inspector inspector;

    @Inject
    private UserTransaction transaction;

    @Inject
    @JMSConnectionFactory(Names.XA_FACTORY)
    private JMSContext injected;

    @Deployment
    public static WebArchive application() {
        return Archives.war("outbound", DeclaredBean.onQueue("requests"))
                .addPackage(Sender.class.getPackage())
                .addAsWebInfResource(EmptyAsset.INSTANCE, "beans.xml");
    }

    @Test
    void xaPoolSendsAndReceivesWithTheTransaction() throws Exception {
        assertFollowsTransactions(Post.XA, "xa");
    }

    @Test
    void localPoolSendsAndReceivesWithTheTransaction() throws Exception {
        assertFollowsTransactions(new Post(Names.LOCAL_FACTORY), "local");
    }

    @Test
    void definedFactorySendsAndReceivesWithTheTransaction() throws Exception {
        assertFollowsTransactions(new Post(Sender.FACTORY), "definedFactory");
    }

    @Test
    void poolWithoutTransactionsIgnoresARollback() throws Exception {
        rolledBack(() -> new Post(Names.UNTRANSACTED_FACTORY).send("untransacted", "administered"));

        assertThat(Post.XA.texts("untransacted")).containsExactly("administered");
    }

    @Test
    void factoryDefinedWithoutTransactionsIgnoresARollback() throws Exception {
        rolledBack(() -> new Post(Sender.UNTRANSACTED_FACTORY).send("definedUntransacted", "defined"));

        assertThat(Post.XA.texts("definedUntransacted")).containsExactly("defined");
    }

    @Test
    void injectedFactoryAndInjectedContextFollowASessionBeansTransaction() throws JMSException {
        sender.sendTwice("undone", true);
        sender.sendTwice("kept", false);

        assertThat(Post.XA.texts(Sender.QUEUE)).containsExactly("kept by factory", "kept by context");
    }

    @Test
    void injectedContextFollowsAUserTransactionAndSendsAtOnceOutsideOne() throws Exception {
        Queue queue = injected.createQueue("injected");
        rolledBack(() -> injected.createProducer().send(queue, "undone"));
        committed(() -> injected.createProducer().send(queue, "kept"));
        injected.createProducer().send(queue, "at once");

        assertThat(Post.XA.texts("injected")).containsExactly("kept", "at once");
    }

    @Test
    void sessionMadeInOneTransactionWorksInTheNextAndInNone() throws Exception {
        transaction.begin();
        try (Connection connection = factory().createConnection()) {
            Session session = connection.createSession();
            MessageProducer producer = session.createProducer(session.createQueue("lasting"));
            producer.send(session.createTextMessage("first"));
            transaction.commit();

            rolledBack(() -> producer.send(session.createTextMessage("undone")));
            committed(() -> producer.send(session.createTextMessage("third")));
            producer.send(session.createTextMessage("in none"));
        }
        assertThat(Post.XA.texts("lasting")).containsExactly("first", "third", "in none");
    }

    @Test
    void insideATransactionTheSessionModeIsIgnored() throws Exception {
        rolledBack(() -> {
            try (JMSContext context = factory().createContext(JMSContext.CLIENT_ACKNOWLEDGE)) {
                context.createProducer().send(context.createQueue("modeInside"), "undone");
                assertThatThrownBy(context::commit).isInstanceOf(JMSRuntimeException.class);
            }
        });

        assertThat(Post.XA.texts("modeInside")).isEmpty();
    }

    @Test
    void outsideATransactionEverySessionAcknowledgesAutomatically() {
        for (int mode : List.of(JMSContext.SESSION_TRANSACTED, JMSContext.CLIENT_ACKNOWLEDGE)) {
            try (JMSContext context = factory().createContext(mode)) {
                Queue queue = context.createQueue("modeOutside");
                context.createProducer().send(queue, "at once");
                assertThat(context.getSessionMode()).isEqualTo(JMSContext.AUTO_ACKNOWLEDGE);
                assertThat(context.createConsumer(queue).receiveBody(String.class, WAIT_MILLIS))
                        .isEqualTo("at once");
            }
            assertThat(Post.XA.texts("modeOutside")).isEmpty();
        }
    }

    @Test
    void connectionHasOneSessionAtATimeInBothContainers() throws JMSException {
        inBothContainers(factory -> {
            try (Connection connection = factory.createConnection()) {
                Session first = connection.createSession();
                assertThatThrownBy(connection::createSession).isInstanceOf(JMSException.class);
                first.close();
                connection.createSession().close();
            }
            try (JMSContext context = factory.createContext()) {
                assertForbidden(() -> context.createContext(JMSContext.AUTO_ACKNOWLEDGE));
            }
        });
    }

    @Test
    void methodsThatJakartaEeForbidsThrowInBothContainers() throws JMSException {
        inBothContainers(factory -> {
            try (Connection connection = factory.createConnection()) {
                assertForbidden(() -> connection.setClientID("mine"));
                assertForbidden(() -> connection.setExceptionListener(failure -> {}));
                assertForbidden(connection::stop);
                Session session = connection.createSession();
                Queue queue = session.createQueue("forbidden");
                assertForbidden(() -> connection.createConnectionConsumer(queue, null, () -> null, 1));
                assertForbidden(() -> session.setMessageListener(message -> {}));
                assertForbidden(() -> session.createConsumer(queue).setMessageListener(message -> {}));
                assertForbidden(() -> session.createProducer(queue).send(session.createMessage(), new Unheard()));
            }
        });
    }

    @Test
    void requestGetsItsReplyOnATemporaryQueueThatEndsWithTheConnection() {
        TemporaryQueue replies;
        try (JMSContext context = Post.XA.createContext()) {
            replies = context.createTemporaryQueue();
            context.createProducer().setJMSReplyTo(replies).send(context.createQueue("requests"), "ping");

            assertThat(context.createConsumer(replies).receiveBody(String.class, WAIT_MILLIS))
                    .isEqualTo("Re: ping");
        }
        assertThatThrownBy(() -> injected.createProducer().send(replies, "too late"))
                .isInstanceOf(InvalidDestinationRuntimeException.class);
    }

    @Test
    void queueAndTopicFactoriesCanBeDefined() throws JMSException {
        try (QueueConnection connection =
                Post.lookUp(Sender.QUEUE_FACTORY, QueueConnectionFactory.class).createQueueConnection()) {
            QueueSession session = connection.createQueueSession(false, Session.AUTO_ACKNOWLEDGE);
            session.createSender(session.createQueue("classic")).send(session.createTextMessage("sent"));
        }
        assertThat(Post.XA.texts("classic")).containsExactly("sent");

        try (TopicConnection connection =
                Post.lookUp(Sender.TOPIC_FACTORY, TopicConnectionFactory.class).createTopicConnection()) {
            TopicSession session = connection.createTopicSession(false, Session.AUTO_ACKNOWLEDGE);
            Topic topic = session.createTopic("classic");
            TopicSubscriber subscriber = session.createSubscriber(topic);
            connection.start();
            session.createPublisher(topic).publish(session.createTextMessage("published"));
            assertThat(Post.textOf(subscriber.receive(WAIT_MILLIS))).isEqualTo("published");
        }
    }

    private void assertFollowsTransactions(Post post, String queue) throws Exception {
        rolledBack(() -> post.send(queue, "undone"));
        committed(() -> {
            post.send(queue, "a");
            post.send(queue, "b");
            assertThat(new Post(Names.UNTRANSACTED_FACTORY).texts(queue)).isEmpty();
        });
        assertThat(post.texts(queue)).containsExactly("a", "b");

        rolledBack(() -> assertThat(receive(post, queue)).isEqualTo("a"));
        committed(() -> assertThat(receive(post, queue)).isEqualTo("a"));
        assertThat(post.texts(queue)).containsExactly("b");
    }

    private void inBothContainers(Inspector.Check check) throws JMSException {
        check.on(factory());
        inspector.run(check);
    }

    private void committed(Work work) throws Exception {
        transaction.begin();
        try {
            work.run();
            transaction.commit();
        } finally {
            rollBackWhatIsOpen();
        }
    }

    private void rolledBack(Work work) throws Exception {
        transaction.begin();
        try {
            work.run();
        } finally {
            rollBackWhatIsOpen();
        }
    }

    private void rollBackWhatIsOpen() throws SystemException {
        if (transaction.getStatus() != Status.STATUS_NO_TRANSACTION) {
            transaction.rollback();
        }
    }

    private static ConnectionFactory factory() {
        return Post.lookUp(Names.XA_FACTORY, ConnectionFactory.class);
    }

    private static String receive(Post post, String queue) {
        try (JMSContext context = post.createContext();
                JMSConsumer consumer = context.createConsumer(context.createQueue(queue))) {
            return consumer.receiveBody(String.class, WAIT_MILLIS);
        }
    }

    private static void assertForbidden(ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfAny(JMSException.class, JMSRuntimeException.class)
                .hasMessageContaining("Jakarta EE does not allow");
    }

    private interface Work {
        void run() throws JMSException;
    }

    private static final class Unheard implements CompletionListener {
        @Override
        public void onCompletion(Message message) {}

        @Override
        public void onException(Message message, Exception failure) {}
    }
}
