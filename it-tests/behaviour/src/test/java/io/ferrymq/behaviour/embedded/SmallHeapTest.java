package io.ferrymq.behaviour.embedded;

import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.ChildJvm;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.XAJMSContext;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;

/** Ways to outgrow a real heap under the default settings. Each must end in a refusal, and a broker that still works. */
class SmallHeapTest extends Behaviour {
    /** Runs one step after another on an embedded broker, and prints what became of each. */
    static final class Program {
        private static final int SUBSCRIBERS = 100;
        private static final int WITHOUT_END = Integer.MAX_VALUE;

        private final FerryConnectionFactory factory;
        private final JMSContext context;

        private Program(FerryConnectionFactory factory) {
            this.factory = factory;
            context = factory.createContext(SESSION_TRANSACTED);
        }

        public static void main(String[] arguments) throws XAException {
            try (FerryConnectionFactory factory = new FerryConnectionFactory(arguments[0])) {
                new Program(factory).run();
            }
        }

        private void run() throws XAException {
            forEachSubscription(
                    name -> context.createSharedDurableConsumer(PRICES, name).close());
            attempt("fan-out", () -> commitEvery(10_000, () -> send(PRICES)));
            prepareAFanOut();
            attempt("open transaction", () -> commitEvery(WITHOUT_END, () -> send(ORDERS)));
            attempt("backlog", () -> commitEvery(500, () -> send(ORDERS)));

            JMSConsumer orders = context.createConsumer(ORDERS);
            attempt("hoard", () -> commitEvery(WITHOUT_END, orders::receive));
            while (orders.receiveNoWait() != null) {
                IntStream.range(0, 1000).forEach(unused -> orders.receiveNoWait());
                context.commit();
            }
            IntStream.range(0, 10_000).forEach(unused -> send(ORDERS));
            context.commit();
            attempt(
                    "relay",
                    () -> commitEvery(10, () -> context.createProducer().send(PRICES, orders.receive())));

            forEachSubscription(context::unsubscribe);
            send(INVOICES);
            context.commit();
            System.out.println("at last: " + context.createConsumer(INVOICES).receiveBody(String.class));
            context.close();
        }

        private void prepareAFanOut() throws XAException {
            try (XAJMSContext xa = factory.createXAContext()) {
                Xid xid = new TestXid("fan-out");
                xa.getXAResource().start(xid, XAResource.TMNOFLAGS);
                IntStream.range(0, 10_000).forEach(unused -> xa.createProducer().send(PRICES, "text"));
                xa.getXAResource().end(xid, XAResource.TMSUCCESS);
                try {
                    xa.getXAResource().prepare(xid);
                } catch (XAException e) {
                    System.out.println("prepare: " + e.getMessage());
                }
            }
        }

        private void attempt(String name, Runnable step) {
            try {
                step.run();
            } catch (JMSRuntimeException e) {
                System.out.println(name + ": " + e.getMessage());
                context.rollback();
            }
        }

        private void commitEvery(int count, Runnable work) {
            while (true) {
                IntStream.range(0, count).forEach(unused -> work.run());
                context.commit();
            }
        }

        private void send(Destination destination) {
            context.createProducer().send(destination, "text");
        }

        private static void forEachSubscription(Consumer<String> action) {
            numbered(SUBSCRIBERS).forEach(action);
        }
    }

    @Test
    void producersTransactionsFanOutsAndConsumersAreRefusedBeforeTheHeapRunsOut() throws Exception {
        try (ChildJvm program = new ChildJvm(
                Program.class, List.of("-Xmx80m"), broker.directory().url())) {
            assertThat(program.awaitSuccess())
                    .doesNotContain("OutOfMemoryError")
                    .containsPattern("fan-out: .* would put 1000000 messages")
                    .containsPattern("prepare: .* would put 1000000 messages")
                    .containsPattern("open transaction: .* used up its indexLimit")
                    .containsPattern("backlog: .* used up its indexLimit")
                    .containsPattern("hoard: .* acknowledge more often")
                    .containsPattern("relay: .* used up its indexLimit")
                    .contains("at last: text");
        }
    }
}
