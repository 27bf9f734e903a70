package io.ferrymq.container.annotated;

import io.ferrymq.container.app.Listener;
import io.ferrymq.container.server.Names;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.MessageListener;

/** Has every standard activation property that applies to a topic. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "java:app/jms/prices"),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Topic"),
            @ActivationConfigProperty(propertyName = "subscriptionDurability", propertyValue = "Durable"),
            @ActivationConfigProperty(propertyName = "subscriptionName", propertyValue = "ticker"),
            @ActivationConfigProperty(propertyName = "clientId", propertyValue = "shop"),
            @ActivationConfigProperty(propertyName = "messageSelector", propertyValue = "region = 'north'"),
            @ActivationConfigProperty(propertyName = "acknowledgeMode", propertyValue = "Auto-acknowledge"),
            @ActivationConfigProperty(propertyName = "maxSessions", propertyValue = "1")
        })
@JMSDestinationDefinition(
        name = "java:app/jms/prices",
        interfaceName = "jakarta.jms.Topic",
        className = Names.TOPIC_CLASS,
        destinationName = "prices",
        properties = "name=prices",
        resourceAdapter = Names.ADAPTER)
public class TopicBean extends Listener implements MessageListener {}
