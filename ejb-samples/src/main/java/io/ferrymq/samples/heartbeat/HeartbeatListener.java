package io.ferrymq.samples.heartbeat;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Receives for {@link HeartbeatMonitor}, because a singleton bean may not listen for messages itself. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = HeartbeatMonitor.HEARTBEATS),
            @ActivationConfigProperty(propertyName = "messageSelector", propertyValue = "service IS NOT NULL")
        })
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class HeartbeatListener implements MessageListener {
    @Inject
    private HeartbeatMonitor monitor;

    @Override
    public void onMessage(Message heartbeat) {
        try {
            monitor.heard(heartbeat.getStringProperty("service"));
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}
