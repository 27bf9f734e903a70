package io.ferrymq.container.annotated;

import io.ferrymq.container.app.Listener;
import io.ferrymq.container.server.Names;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.jms.JMSConnectionFactoryDefinition;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.MessageListener;

/** Has every standard activation property that applies to a queue, and defines what they name. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "java:app/jms/invoices"),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Queue"),
            @ActivationConfigProperty(
                    propertyName = "connectionFactoryLookup",
                    propertyValue = "java:app/jms/trusting"),
            @ActivationConfigProperty(propertyName = "messageSelector", propertyValue = "region = 'north'"),
            @ActivationConfigProperty(propertyName = "acknowledgeMode", propertyValue = "Dups-ok-acknowledge"),
            @ActivationConfigProperty(propertyName = "maxSessions", propertyValue = "1"),
            @ActivationConfigProperty(propertyName = "redeliveryDelay", propertyValue = "0")
        })
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
@JMSDestinationDefinition(
        name = "java:app/jms/invoices",
        interfaceName = "jakarta.jms.Queue",
        className = Names.QUEUE_CLASS,
        destinationName = "invoices",
        properties = "name=invoices",
        resourceAdapter = Names.ADAPTER)
@JMSConnectionFactoryDefinition(
        name = "java:app/jms/trusting",
        className = Names.FACTORY_CLASS,
        resourceAdapter = Names.ADAPTER,
        properties = "trustedPackages=io.ferrymq.container.strangers")
public class QueueBean extends Listener implements MessageListener {}
