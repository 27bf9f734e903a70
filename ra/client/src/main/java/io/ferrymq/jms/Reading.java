package io.ferrymq.jms;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import org.jspecify.annotations.Nullable;

/** Turns a received message into what its receiver asked for: the message itself, or its body. */
interface Reading<T> {
    @Nullable
    T of(Message message) throws JMSException;
}
