package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.peers.ActiveMqBroker;
import io.ferrymq.benchmark.peers.ArtemisBroker;
import io.ferrymq.benchmark.peers.Link;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import jakarta.jms.XAConnectionFactory;
import java.nio.file.Path;
import java.util.List;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.ActiveMQXAConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQJMSConnectionFactory;

/**
 * A variant's connection factories, which are all that sets its clients apart from the others.
 *
 * @param strict one whose consumers wait for each acknowledgement
 * @param strictListening the same for consumers with a {@code MessageListener}
 * @param confirming one that tells a {@code CompletionListener} of each send, without making the sender wait
 */
public record Provider(
        ConnectionFactory usual,
        ConnectionFactory strict,
        ConnectionFactory strictListening,
        ConnectionFactory confirming,
        XAConnectionFactory xa) {
    private static final String ARTEMIS_CACHE = "cacheDestinations=true";
    private static final String TUNED_ACTIVEMQ_CLIENT =
            "jms.alwaysSessionAsync=false&jms.copyMessageOnSend=false&jms.watchTopicAdvisories=false";
    private static final int ARTEMIS_CONFIRMATION_WINDOW_BYTES = 4 << 20;

    /** For a broker in its own process. */
    public static Provider of(Variant variant, Link link, int port) {
        boolean tls = link == Link.TLS;
        String address = "://127.0.0.1:" + port;
        String artemis = "tcp" + address + "?sslEnabled=" + tls;
        String activeMq = (tls ? "ssl" : "tcp") + address;
        return switch (variant) {
            case FERRY, FERRY_SCRAPED -> ferry((tls ? "ferrys" : "ferry") + address);
            case ARTEMIS -> artemis(artemis);
            case ARTEMIS_NIO, ARTEMIS_ASYNCIO ->
                artemis(artemis + "&" + ArtemisBroker.TUNED_SOCKET + "&" + ARTEMIS_CACHE);
            case ACTIVEMQ -> activeMq(activeMq);
            case ACTIVEMQ_TUNED -> activeMq(activeMq + "?" + ActiveMqBroker.TUNED_SOCKET + "&" + TUNED_ACTIVEMQ_CLIENT);
            case LIMITS -> throw new IllegalArgumentException(variant.label() + " has no broker");
        };
    }

    /** For a broker in this JVM. Ferry's starts with its first connection. */
    static Provider embedded(Variant variant, Path data) {
        String activeMq = "vm://localhost?create=false";
        return switch (variant) {
            case FERRY, FERRY_SCRAPED -> ferry("embedded:" + data);
            case ARTEMIS -> artemis("vm://0");
            case ARTEMIS_NIO, ARTEMIS_ASYNCIO -> artemis("vm://0?" + ARTEMIS_CACHE);
            case ACTIVEMQ -> activeMq(activeMq);
            case ACTIVEMQ_TUNED -> activeMq(activeMq + "&" + TUNED_ACTIVEMQ_CLIENT);
            case LIMITS -> throw new IllegalArgumentException(variant.label() + " has no broker");
        };
    }

    /** Throws if a message is in the queue, as one that was never acknowledged is once its consumer has gone. */
    public void verifyEmpty(String queue) throws JMSException {
        try (Connection connection = usual.createConnection()) {
            Session session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
            connection.start();
            if (session.createConsumer(session.createQueue(queue)).receive(Flow.RECEIVE_MILLIS) != null) {
                throw new IllegalStateException("The audit of " + queue + " failed: a message is left in the queue");
            }
        }
    }

    private static Provider ferry(String url) {
        FerryConnectionFactory factory = new FerryConnectionFactory(url);
        return new Provider(factory, factory, factory, factory, factory);
    }

    private static Provider artemis(String url) {
        ActiveMQJMSConnectionFactory usual = new ActiveMQJMSConnectionFactory(url);
        ActiveMQJMSConnectionFactory strict = new ActiveMQJMSConnectionFactory(url);
        strict.setBlockOnAcknowledge(true);
        ActiveMQJMSConnectionFactory confirming = new ActiveMQJMSConnectionFactory(url);
        confirming.setConfirmationWindowSize(ARTEMIS_CONFIRMATION_WINDOW_BYTES);
        return new Provider(usual, strict, strict, confirming, usual);
    }

    private static Provider activeMq(String url) {
        ActiveMQConnectionFactory usual = new ActiveMQConnectionFactory(url);
        usual.setTrustedPackages(List.of("java.lang", "java.util"));
        ActiveMQConnectionFactory strict = new ActiveMQConnectionFactory(url);
        strict.setSendAcksAsync(false);
        // Tuned, a listener runs on the thread that reads the socket, and would never hear of its acknowledgement.
        ActiveMQConnectionFactory strictListening = strict.copy();
        strictListening.setAlwaysSessionAsync(true);
        return new Provider(usual, strict, strictListening, usual, new ActiveMQXAConnectionFactory(url));
    }
}
