package io.ferrymq.container.outbound;

import io.ferrymq.container.server.Names;
import jakarta.annotation.Resource;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConnectionFactory;
import jakarta.jms.JMSConnectionFactoryDefinition;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.Session;

/** A session bean that defines its resources, has them injected, and sends in the container's transaction. */
@Stateless
@JMSConnectionFactoryDefinition(name = Sender.FACTORY, className = Names.FACTORY_CLASS, resourceAdapter = Names.ADAPTER)
@JMSConnectionFactoryDefinition(
        name = Sender.UNTRANSACTED_FACTORY,
        className = Names.FACTORY_CLASS,
        transactional = false,
        resourceAdapter = Names.ADAPTER)
@JMSConnectionFactoryDefinition(
        name = Sender.QUEUE_FACTORY,
        className = Names.FACTORY_CLASS,
        interfaceName = "jakarta.jms.QueueConnectionFactory",
        resourceAdapter = Names.ADAPTER)
@JMSConnectionFactoryDefinition(
        name = Sender.TOPIC_FACTORY,
        className = Names.FACTORY_CLASS,
        interfaceName = "jakarta.jms.TopicConnectionFactory",
        resourceAdapter = Names.ADAPTER)
@JMSDestinationDefinition(
        name = "java:app/jms/defined",
        interfaceName = "jakarta.jms.Queue",
        className = Names.QUEUE_CLASS,
        destinationName = Sender.QUEUE,
        properties = "name=" + Sender.QUEUE,
        resourceAdapter = Names.ADAPTER)
public class Sender {
    public static final String FACTORY = "java:app/jms/factory";
    public static final String UNTRANSACTED_FACTORY = "java:app/jms/untransactedFactory";
    public static final String QUEUE_FACTORY = "java:app/jms/queueFactory";
    public static final String TOPIC_FACTORY = "java:app/jms/topicFactory";
    public static final String QUEUE = "defined";

    @Resource
    private SessionContext container;

    @Resource(lookup = FACTORY)
    private ConnectionFactory factory;

    @Resource(lookup = "java:app/jms/defined")
    private Queue queue;

    @Inject
    @JMSConnectionFactory(FACTORY)
    private JMSContext context;

    /** Sends once through each of the two APIs. */
    public void sendTwice(String text, boolean rollBack) throws JMSException {
        try (Connection connection = factory.createConnection()) {
            Session session = connection.createSession();
            session.createProducer(queue).send(session.createTextMessage(text + " by factory"));
        }
        context.createProducer().send(queue, text + " by context");
        if (rollBack) {
            container.setRollbackOnly();
        }
    }
}
