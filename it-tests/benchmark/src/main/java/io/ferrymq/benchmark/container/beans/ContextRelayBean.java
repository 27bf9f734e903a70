package io.ferrymq.benchmark.container.beans;

import jakarta.annotation.Resource;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.jms.JMSConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.MessageListener;
import jakarta.jms.Queue;

/** Receives, and sends on through an injected context. */
@MessageDriven(messageListenerInterface = MessageListener.class)
public class ContextRelayBean extends Receiver {
    @Inject
    @JMSConnectionFactory(Names.FACTORY)
    private JMSContext context;

    @Resource(lookup = Names.OUTBOX)
    private Queue outbox;

    @Override
    protected void process(byte[] body) {
        context.createProducer().send(outbox, body);
    }
}
