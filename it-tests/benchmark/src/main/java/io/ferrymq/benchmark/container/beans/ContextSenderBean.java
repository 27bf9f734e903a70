package io.ferrymq.benchmark.container.beans;

import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.jms.JMSConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;

/** Sends through an injected context. */
@Stateless
public class ContextSenderBean implements Sender {
    @Inject
    @JMSConnectionFactory(Names.FACTORY)
    private JMSContext context;

    @Resource(lookup = Names.OUTBOX)
    private Queue outbox;

    @Override
    public void send(byte[] body) {
        context.createProducer().send(outbox, body);
    }
}
