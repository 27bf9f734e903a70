package io.ferrymq.behaviour.embedded;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.padded;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.JMSContext.DUPS_OK_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.ChildJvm;
import io.ferrymq.behaviour.fixture.TestBroker;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.jms.XAJMSContext;
import java.util.List;
import java.util.stream.IntStream;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.Test;

class LifetimeTest extends Behaviour {
    /** Sends one message, and ends without closing anything. */
    static final class Forgetful {
        public static void main(String[] arguments) {
            new FerryConnectionFactory(arguments[0])
                    .createContext()
                    .createProducer()
                    .send(ORDERS, "a");
        }
    }

    /** Puts more than its heap in a non-persistent backlog and in an open transaction, and reads it all back. */
    static final class SmallHeap {
        private static final int COUNT = 500;
        private static final int CHARACTERS = 100_000;

        public static void main(String[] arguments) {
            try (FerryConnectionFactory factory = new FerryConnectionFactory(arguments[0]);
                    JMSContext plain = factory.createContext(DUPS_OK_ACKNOWLEDGE);
                    JMSContext transacted = factory.createContext(SESSION_TRANSACTED)) {
                for (int number = 0; number < COUNT; number++) {
                    plain.createProducer().setDeliveryMode(NON_PERSISTENT).send(ORDERS, text(number));
                    transacted.createProducer().send(INVOICES, text(number));
                }
                transacted.commit();
                for (Queue queue : List.of(ORDERS, INVOICES)) {
                    JMSConsumer consumer = plain.createConsumer(queue);
                    long whole = IntStream.range(0, COUNT)
                            .filter(number -> text(number).equals(consumer.receiveBody(String.class)))
                            .count();
                    System.out.println(whole + " whole");
                }
            }
        }

        private static String text(int number) {
            return padded(Integer.toString(number), CHARACTERS);
        }
    }

    /** Sends a message that would make the log's buffer grow. */
    static final class LargeSender {
        static final String TEXT = padded("large", 3 << 20);

        public static void main(String[] arguments) {
            try (FerryConnectionFactory factory = new FerryConnectionFactory(arguments[0]);
                    JMSContext context = factory.createContext()) {
                send(context, ORDERS, TEXT);
            }
        }
    }

    @Test
    void aLargeMessageIsLoggedThoughDirectMemoryIsShort() throws Exception {
        try (ChildJvm program = new ChildJvm(
                LargeSender.class,
                List.of("-XX:MaxDirectMemorySize=1m"),
                broker.directory().url())) {
            program.awaitSuccess();
        }

        assertThat(contentOf(ORDERS).equals(List.of(LargeSender.TEXT))).isTrue();
    }

    @Test
    void theBrokerRunsBetweenConnectionsUntilItsFactoryCloses() {
        FerryConnectionFactory factory = broker.factory();
        try (JMSContext context = factory.createContext()) {
            context.createProducer().setDeliveryMode(NON_PERSISTENT).send(ORDERS, "a");
        }
        try (JMSContext context = factory.createContext()) {
            assertThat(drain(context, ORDERS)).containsExactly("a");
        }
        assertThat(TestBroker.ferryThreads()).isNotEmpty();

        factory.close();

        assertThat(TestBroker.ferryThreads()).isEmpty();
    }

    @Test
    void aConnectionOutlivesItsFactoryWhichCanAlsoBeUsedAgain() {
        FerryConnectionFactory factory = broker.factory();
        try (JMSContext context = factory.createContext()) {
            factory.close();
            send(context, ORDERS, "a");
        }
        assertThat(TestBroker.ferryThreads()).isEmpty();

        assertThat(drain(broker.closeLater(factory.createContext()), ORDERS)).containsExactly("a");
    }

    @Test
    void closingAFactoryStopsTheBrokerThoughABranchIsUnfinished() throws XAException {
        try (FerryConnectionFactory factory = broker.factory();
                XAJMSContext context = factory.createXAContext()) {
            context.getXAResource().start(new TestXid("unfinished"), TMNOFLAGS);
            send(context, ORDERS, "a");
        }

        assertThat(TestBroker.ferryThreads()).isEmpty();
    }

    @Test
    void aProgramThatClosesNothingEndsAndLosesNothing() throws Exception {
        try (ChildJvm program =
                new ChildJvm(Forgetful.class, List.of(), broker.directory().url())) {
            program.awaitSuccess();
        }

        assertThat(contentOf(ORDERS)).containsExactly("a");
    }

    @Test
    void backlogsAndOpenTransactionsMayBeLargerThanTheHeap() throws Exception {
        try (ChildJvm program = new ChildJvm(
                SmallHeap.class, List.of("-Xmx32m"), broker.directory().url())) {
            assertThat(program.awaitSuccess()).contains("500 whole\n500 whole");
        }
    }
}
