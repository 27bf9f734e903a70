package io.ferrymq.container.field;

import io.ferrymq.container.server.Names;
import jakarta.ejb.Singleton;
import jakarta.jms.JMSDestinationDefinition;

/** Defines queues for the beans of another module. */
@Singleton
@JMSDestinationDefinition(
        name = "java:app/jms/neighbour",
        interfaceName = "jakarta.jms.Queue",
        className = Names.QUEUE_CLASS,
        destinationName = "app",
        properties = "name=app",
        resourceAdapter = Names.ADAPTER)
@JMSDestinationDefinition(
        name = "java:global/jms/neighbour",
        interfaceName = "jakarta.jms.Queue",
        className = Names.QUEUE_CLASS,
        destinationName = "global",
        properties = "name=global",
        resourceAdapter = Names.ADAPTER)
public class Neighbour {}
