package io.ferrymq.benchmark.container.beans;

import jakarta.jms.JMSException;

/** A stateless bean that sends one persistent message to the outbox in a transaction of its own. */
public interface Sender {
    void send(byte[] body) throws JMSException;
}
