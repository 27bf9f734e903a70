package io.ferrymq.benchmark.container.beans;

import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;

/** Sends through a pooled connection. */
@Stateless
public class SessionSenderBean implements Sender {
    @Resource(lookup = Names.FACTORY)
    private ConnectionFactory factory;

    @Resource(lookup = Names.OUTBOX)
    private Queue outbox;

    @Override
    public void send(byte[] body) throws JMSException {
        Messaging.send(factory, outbox, body);
    }
}
