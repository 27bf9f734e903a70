package io.ferrymq.behaviour.crash;

import static io.ferrymq.behaviour.fixture.Texts.next;

import io.ferrymq.behaviour.fixture.ChildJvm;
import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.jms.destination.FerryTopic;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A program that keeps connecting, making things that should leave no trace, and going. */
final class Visitor {
    private static final Topic GOSSIP = new FerryTopic("gossip");

    private Visitor() {}

    /** Takes the broker's URL. */
    public static void main(String[] arguments) throws IOException {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> Load.fail(failure));
        FerryConnectionFactory factory = new FerryConnectionFactory(arguments[0]);
        new Thread(() -> {
                    for (int visit = 0; ; visit++) {
                        try (JMSContext context = factory.createContext()) {
                            visit(context, "visit" + visit);
                        }
                        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
                    }
                })
                .start();
        ChildJvm.awaitKill();
    }

    private static void visit(JMSContext context, String name) {
        context.setClientID(name);
        Queue temporary = context.createTemporaryQueue();
        context.createProducer().setDeliveryDelay(3_600_000).send(temporary, "never due");
        context.createProducer().setProperty("JMSXGroupID", name).send(temporary, "taken");
        context.createProducer().send(temporary, "left");
        next(context.createConsumer(temporary));

        JMSConsumer passing = context.createConsumer(new FerryTopic("gossip.#"), "visitor = '" + name + "'");
        context.createDurableConsumer(GOSSIP, name).close();
        context.createProducer().setProperty("visitor", name).send(GOSSIP, "heard");
        next(passing);
        context.unsubscribe(name);

        context.createProducer().setTimeToLive(1000).send(new FerryQueue("unread"), "expires");
    }
}
