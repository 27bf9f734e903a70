package io.ferrymq.benchmark.bridge;

import io.ferrymq.benchmark.peers.Link;
import io.ferrymq.benchmark.wire.Provider;
import io.ferrymq.jms.channel.Links;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.message.Address;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueConnectionFactory;
import jakarta.jms.QueueRequestor;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import java.util.concurrent.CompletableFuture;
import org.apache.activemq.artemis.api.core.management.ResourceNames;
import org.apache.activemq.artemis.api.jms.ActiveMQJMSClient;
import org.apache.activemq.artemis.api.jms.management.JMSManagementHelper;

/** One of the two brokers, with the little that the standard has no words for. Used by one thread. */
interface End {
    static End of(Pair pair, int port) throws Exception {
        Provider provider = Provider.of(pair.like, Link.TCP, port);
        return pair == Pair.FERRY ? Ferry.at(provider, port) : Artemis.at(provider);
    }

    Provider provider();

    /** Keeps a queue's messages from its bridge, or lets them go. */
    void setPaused(String queue, boolean paused) throws Exception;

    long depthOf(String queue) throws Exception;

    /** Is asked through its administration interface. */
    record Ferry(Provider provider, Administration broker) implements End {
        static End at(Provider provider, int port) throws BrokerException {
            BrokerUrl url = BrokerUrl.parse("ferry://127.0.0.1:" + port);
            Administration broker = Administration.of(Links.open(url, Credentials.NONE, new CompletableFuture<>()));
            for (String queue : Row.labels()) {
                broker.create(Address.queue(queue));
            }
            return new Ferry(provider, broker);
        }

        @Override
        public void setPaused(String queue, boolean paused) throws BrokerException {
            if (paused) {
                broker.pause(BacklogId.queue(queue));
            } else {
                broker.resume(BacklogId.queue(queue));
            }
        }

        @Override
        public long depthOf(String queue) throws BrokerException {
            return broker.backlog(BacklogId.queue(queue)).depth();
        }
    }

    /** Is asked with management messages. */
    record Artemis(Provider provider, Session session, QueueRequestor management) implements End {
        @SuppressWarnings("deprecation") // The session's own method would look for a queue behind this address.
        static End at(Provider provider) throws JMSException {
            QueueConnection connection = ((QueueConnectionFactory) provider.usual()).createQueueConnection();
            QueueSession session = connection.createQueueSession(false, Session.AUTO_ACKNOWLEDGE);
            connection.start();
            return new Artemis(
                    provider,
                    session,
                    new QueueRequestor(session, ActiveMQJMSClient.createQueue("activemq.management")));
        }

        @Override
        public void setPaused(String queue, boolean paused) throws JMSException {
            Message request = session.createMessage();
            JMSManagementHelper.putOperationInvocation(
                    request, ResourceNames.QUEUE + queue, paused ? "pause" : "resume");
            ask(request);
        }

        @Override
        public long depthOf(String queue) throws Exception {
            Message request = session.createMessage();
            JMSManagementHelper.putAttribute(request, ResourceNames.QUEUE + queue, "messageCount");
            return ((Number) JMSManagementHelper.getResult(ask(request))).longValue();
        }

        private Message ask(Message request) throws JMSException {
            Message reply = management.request(request);
            if (!JMSManagementHelper.hasOperationSucceeded(reply)) {
                throw new JMSException("Artemis refused " + request);
            }
            return reply;
        }
    }
}
