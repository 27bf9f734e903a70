package io.ferrymq.container.outbound;

import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;

/** Runs a check in the EJB container, on a factory that the {@link Sender} defines. */
@Stateless
public class Inspector {
    @Resource(lookup = Sender.FACTORY)
    private ConnectionFactory factory;

    public void run(Check check) throws JMSException {
        check.on(factory);
    }

    public interface Check {
        void on(ConnectionFactory factory) throws JMSException;
    }
}
