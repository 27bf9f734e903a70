package io.ferrymq.container.annotated;

import io.ferrymq.container.server.Names;
import jakarta.ejb.Singleton;
import jakarta.jms.JMSConnectionFactoryDefinition;
import jakarta.jms.JMSDestinationDefinition;

/** Defines the resources that no annotated bean defines for itself. */
@Singleton
@JMSDestinationDefinition(
        name = "java:app/jms/receipts",
        interfaceName = "jakarta.jms.Queue",
        className = Names.QUEUE_CLASS,
        destinationName = "receipts",
        properties = "name=receipts",
        resourceAdapter = Names.ADAPTER)
@JMSDestinationDefinition(
        name = "java:app/jms/byName",
        interfaceName = "jakarta.jms.Queue",
        className = Names.QUEUE_CLASS,
        destinationName = "physical",
        properties = "name=physical",
        resourceAdapter = Names.ADAPTER)
@JMSDestinationDefinition(
        name = "java:app/jms/ratesTopic",
        interfaceName = "jakarta.jms.Topic",
        className = Names.TOPIC_CLASS,
        destinationName = "rates",
        properties = "name=rates",
        resourceAdapter = Names.ADAPTER)
@JMSConnectionFactoryDefinition(
        name = "java:app/jms/shop",
        className = Names.FACTORY_CLASS,
        clientId = "shop",
        resourceAdapter = Names.ADAPTER)
@JMSConnectionFactoryDefinition(
        name = "java:app/jms/bank",
        className = Names.FACTORY_CLASS,
        clientId = "bank",
        properties = "clientId=bank",
        resourceAdapter = Names.ADAPTER)
public class Definitions {}
