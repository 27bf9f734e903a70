package io.ferrymq.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import jakarta.jms.Connection;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TransactionRolledBackException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionEventListener;
import jakarta.resource.spi.ManagedConnection;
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
}
