package io.ferrymq.benchmark.container.beans;

import jakarta.annotation.Resource;
import jakarta.ejb.MessageDriven;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.MessageListener;
import jakarta.jms.Queue;

/** Receives, and sends on through a pooled connection. */
@MessageDriven(messageListenerInterface = MessageListener.class)
public class SessionRelayBean extends Receiver {
    @Resource(lookup = Names.FACTORY)
    private ConnectionFactory factory;

    @Resource(lookup = Names.OUTBOX)
    private Queue outbox;

    @Override
    protected void process(byte[] body) throws JMSException {
        Messaging.send(factory, outbox, body);
    }
}
