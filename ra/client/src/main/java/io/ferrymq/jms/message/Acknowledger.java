package io.ferrymq.jms.message;

import jakarta.jms.JMSException;

/** What a received message calls when the application acknowledges it. */
public interface Acknowledger {
    void acknowledge() throws JMSException;
}
