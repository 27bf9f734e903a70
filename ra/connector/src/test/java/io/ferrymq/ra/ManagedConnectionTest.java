package io.ferrymq.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ferrymq.ra.outbound.FerryManagedConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TransactionRolledBackException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionEventListener;
import jakarta.resource.spi.ConnectionManager;
import jakarta.resource.spi.ConnectionRequestInfo;
import jakarta.resource.spi.DissociatableManagedConnection;
import jakarta.resource.spi.LazyAssociatableConnectionManager;
import jakarta.resource.spi.ManagedConnection;
import jakarta.resource.spi.ManagedConnectionFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ManagedConnectionTest extends AdapterFixture {

    @Test
    void associatedHandleFollowsItsNewConnectionsTransaction() throws Exception {
        ManagedConnection first = newManagedConnection();
        ManagedConnection second = newManagedConnection();
        Connection handle = handleOf(first);
        Session session = handle.createSession();
        MessageProducer producer = session.createProducer(session.createQueue("out"));
        first.getLocalTransaction().begin();
        second.getLocalTransaction().begin();

        producer.send(session.createTextMessage("on the first"));
        second.associateConnection(handle);
        producer.send(session.createTextMessage("on the second"));
        first.getLocalTransaction().rollback();
        second.getLocalTransaction().commit();

        assertThat(texts("out")).containsExactly("on the second");
    }

    @Test
    void associatedHandleOutlivesItsFirstConnectionAndReportsItsCloseToTheNewOne() throws Exception {
        ManagedConnection first = newManagedConnection();
        ManagedConnection second = newManagedConnection();
        List<String> firstEvents = eventsOf(first);
        List<String> secondEvents = eventsOf(second);
        Connection handle = handleOf(first);
        Session session = handle.createSession();

        second.associateConnection(handle);
        first.destroy();
        send(session, "out", "moved");
        handle.close();

        assertThat(texts("out")).containsExactly("moved");
        assertThat(firstEvents).isEmpty();
        assertThat(secondEvents).containsExactly("connectionClosed");
    }

    @Test
    void consumerOfAnAssociatedHandleReceivesInItsNewConnectionsTransaction() throws Exception {
        send("in", "order");
        ManagedConnection second = newManagedConnection();
        Connection handle = handleOf(newManagedConnection());
        Session session = handle.createSession();
        var consumer = session.createConsumer(session.createQueue("in"));
        handle.start();

        second.associateConnection(handle);
        second.getLocalTransaction().begin();
        assertThat(consumer.receiveNoWait().getJMSRedelivered()).isFalse();
        second.getLocalTransaction().rollback();
        second.getLocalTransaction().begin();
        assertThat(consumer.receiveNoWait().getJMSRedelivered()).isTrue();
        second.getLocalTransaction().commit();

        handle.close();
        assertThat(texts("in")).isEmpty();
    }

    @Test
    void dissociatedHandleKeepsItsTemporaryQueueAndAsksThePoolForTheNextTransaction() throws Exception {
        LazyPool pool = new LazyPool();
        Connection handle = pool.connect();
        Session session = handle.createSession();
        TemporaryQueue replies = session.createTemporaryQueue();
        MessageProducer producer = session.createProducer(replies);
        handle.start();

        pool.takeBack().destroy();
        producer.send(session.createTextMessage("undone"));
        pool.current.getLocalTransaction().rollback();
        pool.takeBack();
        producer.send(session.createTextMessage("kept"));
        pool.current.getLocalTransaction().commit();
        pool.takeBack();
        var consumer = session.createConsumer(replies);
        assertThat(consumer.receiveNoWait().getBody(String.class)).isEqualTo("kept");
        pool.current.getLocalTransaction().rollback();
        pool.takeBack();
        assertThat(consumer.receiveNoWait().getJMSRedelivered()).isTrue();
        pool.takeBack();
        handle.close();

        assertThat(pool.closedWhileInactive).containsExactly(handle);
    }

    @Test
    void dissociatedHandleThatIsNeverClosedEndsWithTheAdapter() throws Exception {
        LazyPool pool = new LazyPool();
        Session session = pool.connect().createSession();
        pool.takeBack();

        adapter.stop();

        assertThatThrownBy(session::createTemporaryQueue).isInstanceOf(JMSException.class);
    }

    @Test
    void foreignObjectCannotBeAssociated() {
        assertThatThrownBy(() -> newManagedConnection().associateConnection("a string"))
                .isInstanceOf(ResourceException.class)
                .hasMessageContaining("not a connection from one of Ferry's pools");
    }

    @Test
    void cleanupTwiceClosesHandlesInSilenceAndLeavesTheConnectionUsable() throws Exception {
        ManagedConnection managed = newManagedConnection();
        List<String> events = eventsOf(managed);
        Session abandoned = handleOf(managed).createSession();
        TemporaryQueue temporary = abandoned.createTemporaryQueue();

        managed.cleanup();
        managed.cleanup();

        assertThat(events).isEmpty();
        assertThatThrownBy(abandoned::createMessage).isInstanceOf(jakarta.jms.IllegalStateException.class);
        Session next = handleOf(managed).createSession();
        assertThatThrownBy(() -> next.createProducer(temporary).send(next.createMessage()))
                .isInstanceOf(InvalidDestinationException.class);
        send(next, "out", "again");
        assertThat(texts("out")).containsExactly("again");
    }

    @Test
    void connectionWhoseTransactionWasReapedRefusesSendsUntilItIsCleanedUp() throws Exception {
        ManagedConnection managed = newManagedConnection();
        TestTransaction transaction = new TestTransaction();
        transaction.enlist(managed.getXAResource());
        Session session = handleOf(managed).createSession();
        send(session, "out", "early");

        transaction.timeOut();

        assertThatThrownBy(() -> send(session, "out", "late")).isInstanceOf(TransactionRolledBackException.class);
        managed.cleanup();
        send(handleOf(managed).createSession(), "out", "next user");
        assertThat(texts("out")).containsExactly("next user");
    }

    @Test
    void timeoutThatIsSetAfterStartBelongsToThatBranchAndNotToTheNext() throws Exception {
        ManagedConnection lengthened = newManagedConnection();
        lengthened.getXAResource().setTransactionTimeout(1);
        TestTransaction patient = new TestTransaction();
        patient.enlist(lengthened.getXAResource());
        lengthened.getXAResource().setTransactionTimeout(600);
        send(handleOf(lengthened).createSession(), "out", "patient");
        ManagedConnection shortened = newManagedConnection();
        new TestTransaction().enlist(shortened.getXAResource());
        shortened.getXAResource().setTransactionTimeout(1);
        Session hurried = handleOf(shortened).createSession();

        await().untilAsserted(() -> assertThatThrownBy(() -> send(hurried, "out", "hurried"))
                .isInstanceOf(TransactionRolledBackException.class));
        patient.commit();

        assertThat(texts("out")).containsExactly("patient");
    }

    private static List<String> eventsOf(ManagedConnection managed) {
        List<String> events = new ArrayList<>();
        managed.addConnectionEventListener(
                TestServer.implement(ConnectionEventListener.class, (proxy, method, arguments) -> {
                    events.add(method.getName());
                    return null;
                }));
        return events;
    }

    /** Gives a handle a new connection, in a new transaction, each time that it asks. */
    private final class LazyPool implements ConnectionManager, LazyAssociatableConnectionManager {
        private static final long serialVersionUID = 1;

        final transient List<Object> closedWhileInactive = new ArrayList<>();
        transient ManagedConnection current;

        Connection connect() throws ResourceException, JMSException {
            var factory = new FerryManagedConnectionFactory();
            factory.setResourceAdapter(adapter);
            return ((ConnectionFactory) factory.createConnectionFactory(this)).createConnection();
        }

        ManagedConnection takeBack() throws ResourceException {
            ((DissociatableManagedConnection) current).dissociateConnections();
            current.cleanup();
            return current;
        }

        @Override
        public Object allocateConnection(ManagedConnectionFactory factory, ConnectionRequestInfo request)
                throws ResourceException {
            current = factory.createManagedConnection(null, request);
            return current.getConnection(null, request);
        }

        @Override
        public void associateConnection(Object handle, ManagedConnectionFactory factory, ConnectionRequestInfo request)
                throws ResourceException {
            current = factory.createManagedConnection(null, request);
            current.getLocalTransaction().begin();
            current.associateConnection(handle);
        }

        @Override
        public void inactiveConnectionClosed(Object handle, ManagedConnectionFactory factory) {
            closedWhileInactive.add(handle);
        }
    }
}
