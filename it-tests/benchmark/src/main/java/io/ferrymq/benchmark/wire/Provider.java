package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.peers.ActiveMqBroker;
import io.ferrymq.benchmark.peers.ArtemisBroker;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.XAConnectionFactory;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.ActiveMQXAConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQJMSConnectionFactory;

/**
 * A variant's connection factories, which are all that sets its clients apart from the others.
 *
 * @param strict one whose consumers wait for each acknowledgement in {@code AUTO_ACKNOWLEDGE}
 */
public record Provider(ConnectionFactory usual, ConnectionFactory strict, XAConnectionFactory xa) {
    private static final String TUNED_ARTEMIS = ArtemisBroker.TUNED_SOCKET + "&cacheDestinations=true";
    private static final String TUNED_ACTIVEMQ = ActiveMqBroker.TUNED_SOCKET
            + "&jms.alwaysSessionAsync=false&jms.copyMessageOnSend=false&jms.watchTopicAdvisories=false";

    public static Provider of(Variant variant, int port) {
        String address = "://127.0.0.1:" + port;
        return switch (variant) {
            case FERRY -> ferry("ferry" + address);
            case ARTEMIS -> artemis("tcp" + address);
            case ARTEMIS_NIO, ARTEMIS_ASYNCIO -> artemis("tcp" + address + "?" + TUNED_ARTEMIS);
            case ACTIVEMQ -> activeMq("tcp" + address);
            case ACTIVEMQ_TUNED -> activeMq("tcp" + address + "?" + TUNED_ACTIVEMQ);
            case LIMITS -> throw new IllegalArgumentException(variant.label() + " has no broker");
        };
    }

    private static Provider ferry(String url) {
        FerryConnectionFactory factory = new FerryConnectionFactory(url);
        return new Provider(factory, factory, factory);
    }

    private static Provider artemis(String url) {
        ActiveMQJMSConnectionFactory usual = new ActiveMQJMSConnectionFactory(url);
        ActiveMQJMSConnectionFactory strict = new ActiveMQJMSConnectionFactory(url);
        strict.setBlockOnAcknowledge(true);
        return new Provider(usual, strict, usual);
    }

    private static Provider activeMq(String url) {
        ActiveMQConnectionFactory strict = new ActiveMQConnectionFactory(url);
        strict.setSendAcksAsync(false);
        return new Provider(new ActiveMQConnectionFactory(url), strict, new ActiveMQXAConnectionFactory(url));
    }
}
