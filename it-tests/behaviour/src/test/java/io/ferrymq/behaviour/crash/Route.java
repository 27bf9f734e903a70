package io.ferrymq.behaviour.crash;

import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.jms.destination.FerryTopic;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;

/** Where the messages of the {@link Load} wait: a queue, or a durable subscription. */
enum Route {
    WAITING,
    NEWS,
    /** Its messages alone are not persistent. */
    TICKS,
    AUTOMATIC,
    EXPLICIT,
    LAZY;

    Destination destination() {
        return this == NEWS ? new FerryTopic(name()) : new FerryQueue(name());
    }

    JMSConsumer consumerIn(JMSContext context) {
        return this == NEWS
                ? context.createSharedDurableConsumer(new FerryTopic(name()), "audit")
                : context.createConsumer(destination());
    }
}
