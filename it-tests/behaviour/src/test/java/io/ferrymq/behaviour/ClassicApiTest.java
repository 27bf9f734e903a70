package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.JMSContext.AUTO_ACKNOWLEDGE;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.Recorder;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionMetaData;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueRequestor;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicRequestor;
import jakarta.jms.TopicSession;
import jakarta.jms.XAQueueSession;
import jakarta.jms.XATopicSession;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import javax.naming.spi.NamingManager;
import javax.transaction.xa.Xid;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class ClassicApiTest extends Behaviour {
    @Test
    void aSendAssignsTheHeadersThatTheReceiverSees() throws JMSException {
        Connection connection = broker.connection();
        connection.start();
        Session session = connection.createSession();
        MapMessage sent = session.createMapMessage();
        sent.setInt("quantity", 3);
        sent.setJMSCorrelationID("basket");
        sent.setJMSReplyTo(INVOICES);
        long before = System.currentTimeMillis();

        session.createProducer(null).send(ORDERS, sent, NON_PERSISTENT, 7, 3_600_000);

        MapMessage received = (MapMessage) next(session.createConsumer(ORDERS));
        assertThat(received.getInt("quantity")).isEqualTo(3);
        assertThat(received.getJMSCorrelationID()).isEqualTo("basket");
        assertThat(received.getJMSReplyTo()).isEqualTo(INVOICES);
        for (Message message : List.of(sent, received)) {
            assertThat(message.getJMSMessageID()).startsWith("ID:").isEqualTo(sent.getJMSMessageID());
            assertThat(message.getJMSDestination()).isEqualTo(ORDERS);
            assertThat(message.getJMSDeliveryMode()).isEqualTo(NON_PERSISTENT);
            assertThat(message.getJMSPriority()).isEqualTo(7);
            assertThat(message.getJMSTimestamp()).isBetween(before, System.currentTimeMillis());
            assertThat(message.getJMSExpiration()).isEqualTo(sent.getJMSTimestamp() + 3_600_000);
        }
    }

    @Test
    void aProducerHasADestinationOrIsGivenOneButNeverBoth() throws JMSException {
        Session session = broker.connection().createSession();
        Message message = session.createMessage();

        assertThatThrownBy(() -> session.createProducer(null).send(message))
                .isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> session.createProducer(ORDERS).send(INVOICES, message))
                .isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> session.createProducer(ORDERS).send(null)).isInstanceOf(MessageFormatException.class);
    }

    @Test
    void aQueueRequestorGetsItsReply() throws JMSException {
        answerRequestsTo(ORDERS);
        QueueConnection connection = broker.closeLater(broker.factory().createQueueConnection());
        connection.start();
        QueueSession session = connection.createQueueSession(false, AUTO_ACKNOWLEDGE);
        QueueRequestor requestor = new QueueRequestor(session, ORDERS);

        assertThat(textOf(requestor.request(session.createTextMessage("a")))).isEqualTo("re: a");
        assertDoesNotThrow(requestor::close);
    }

    @Test
    void aTopicRequestorGetsItsReply() throws JMSException {
        answerRequestsTo(PRICES);
        TopicConnection connection = broker.closeLater(broker.factory().createTopicConnection());
        connection.start();
        TopicSession session = connection.createTopicSession(false, AUTO_ACKNOWLEDGE);
        TopicRequestor requestor = new TopicRequestor(session, PRICES);

        assertThat(textOf(requestor.request(session.createTextMessage("a")))).isEqualTo("re: a");
        assertDoesNotThrow(requestor::close);
    }

    @Test
    void aSessionOfOneDomainRefusesTheMethodsOfTheOther() throws JMSException {
        QueueSession queues = broker.closeLater(broker.factory("clientId=shop").createQueueConnection())
                .createQueueSession(false, AUTO_ACKNOWLEDGE);
        TopicSession topics =
                broker.closeLater(broker.factory().createTopicConnection()).createTopicSession(false, AUTO_ACKNOWLEDGE);

        assertThat(List.<ThrowingCallable>of(
                        () -> queues.createTopic("prices"),
                        queues::createTemporaryTopic,
                        () -> queues.createDurableSubscriber(PRICES, "audit"),
                        () -> queues.createSharedConsumer(PRICES, "audit"),
                        () -> queues.createSharedDurableConsumer(PRICES, "audit"),
                        () -> queues.unsubscribe("audit"),
                        () -> topics.createQueue("orders"),
                        topics::createTemporaryQueue,
                        () -> topics.createBrowser(ORDERS)))
                .allSatisfy(call -> assertThatThrownBy(call).isInstanceOf(jakarta.jms.IllegalStateException.class));
    }

    @Test
    void xaSessionsOfBothDomainsShareATransaction() throws Exception {
        XAQueueSession queues =
                broker.closeLater(broker.factory().createXAQueueConnection()).createXAQueueSession();
        XATopicSession topics =
                broker.closeLater(broker.factory().createXATopicConnection()).createXATopicSession();
        JMSConsumer subscriber = broker.context().createConsumer(PRICES);
        Xid xid = new TestXid("both");

        queues.getXAResource().start(xid, TMNOFLAGS);
        topics.getXAResource().start(xid, TMJOIN);
        queues.getQueueSession().createSender(ORDERS).send(queues.createTextMessage("order"));
        topics.getTopicSession().createPublisher(PRICES).publish(topics.createTextMessage("price"));
        topics.getXAResource().end(xid, TMSUCCESS);
        queues.getXAResource().end(xid, TMSUCCESS);
        assertThat(subscriber.receiveNoWait()).isNull();
        queues.getXAResource().commit(xid, true);

        assertThat(contentOf(ORDERS)).containsExactly("order");
        assertThat(take(subscriber, 1)).containsExactly("price");
    }

    @Test
    void aConnectionNamesItsProviderAndStandard() throws JMSException {
        ConnectionMetaData metaData = broker.connection().getMetaData();

        assertThat(metaData.getJMSProviderName()).isEqualTo("Ferry");
        assertThat(metaData.getJMSVersion()).isEqualTo("3.1");
        assertThat(metaData.getProviderVersion())
                .startsWith(metaData.getProviderMajorVersion() + "." + metaData.getProviderMinorVersion() + ".");
    }

    @Test
    void eachJmsxPropertyThatTheMetaDataNamesCanBeSelectedAndRead() throws JMSException {
        JMSContext context = broker.context();
        for (int sequence = 1; sequence <= 2; sequence++) {
            context.createProducer()
                    .setProperty("JMSXGroupID", "basket")
                    .setProperty("JMSXGroupSeq", sequence)
                    .send(ORDERS, "item");
        }

        Message message = next(context.createConsumer(
                ORDERS, "JMSXGroupID = 'basket' AND JMSXGroupSeq = 2 AND JMSXDeliveryCount = 1"));

        Enumeration<?> names = context.getMetaData().getJMSXPropertyNames();
        assertThat(Collections.list(names))
                .map(name -> name + "=" + message.getObjectProperty((String) name))
                .containsExactlyInAnyOrder("JMSXGroupID=basket", "JMSXGroupSeq=2", "JMSXDeliveryCount=1");
    }

    @Test
    void aFactoryCanBeKeptInANamingService() throws Exception {
        given(ORDERS, "a");
        FerryConnectionFactory original = broker.factory();
        original.setClientID("shop");

        FerryConnectionFactory copy = broker.closeLater(
                (FerryConnectionFactory) NamingManager.getObjectInstance(original.getReference(), null, null, null));

        JMSContext context = broker.closeLater(copy.createContext());
        assertThat(context.getClientID()).isEqualTo("shop");
        assertThat(drain(context, ORDERS)).containsExactly("a");
    }

    private void answerRequestsTo(Destination destination) {
        JMSContext server = broker.context();
        server.createConsumer(destination)
                .setMessageListener(
                        new Recorder(request -> send(server, request.getJMSReplyTo(), "re: " + textOf(request))));
    }
}
