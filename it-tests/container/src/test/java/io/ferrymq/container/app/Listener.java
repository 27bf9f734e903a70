package io.ferrymq.container.app;

import jakarta.annotation.Resource;
import jakarta.ejb.MessageDrivenContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Records each call in the {@link Journal}, and then does as the message's properties say. */
public class Listener implements MessageListener {
    /** In how many attempts the bean throws. */
    public static final String THROWS = "exceptions";
    /** In how many attempts the bean only marks its transaction for rollback. */
    public static final String ROLLS_BACK = "rollbacks";
    /** Whether the bean waits at its destination's {@link Gate}. */
    public static final String WAITS = "waits";

    public static final int ALWAYS = Integer.MAX_VALUE;

    @Resource
    private MessageDrivenContext context;

    @Override
    public void onMessage(Message message) {
        Call call = Journal.record(message);
        Outage.check(call.destination());
        try {
            if (message.getBooleanProperty(WAITS)) {
                Gate.pass(call.destination());
            }
            if (call.attempt() <= count(message, ROLLS_BACK)) {
                context.setRollbackOnly();
            }
            if (call.attempt() <= count(message, THROWS)) {
                throw new IllegalArgumentException("Cannot handle " + call.text());
            }
            if (message.getJMSReplyTo() != null) {
                reply(message, call);
            }
        } catch (JMSException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void reply(Message request, Call call) throws JMSException {
        try (var jms = Post.XA.createContext()) {
            jms.createProducer().send(request.getJMSReplyTo(), "Re: " + call.text());
        }
    }

    private static int count(Message message, String property) throws JMSException {
        return message.propertyExists(property) ? message.getIntProperty(property) : 0;
    }
}
