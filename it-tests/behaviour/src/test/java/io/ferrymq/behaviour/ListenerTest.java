package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.counted;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static io.ferrymq.behaviour.fixture.Waits.PATIENCE;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.JMSContext.AUTO_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.DUPS_OK_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.LogLines;
import io.ferrymq.behaviour.fixture.Recorder;
import io.ferrymq.behaviour.fixture.TestXid;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import jakarta.jms.XAJMSContext;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Phaser;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListenerTest extends Behaviour {
    @RegisterExtension
    final LogLines warnings = new LogLines("io.ferrymq.jms.Pump");

    @Test
    void getsWhatWasWaitingAndWhatComesLaterInOrder() throws Exception {
        given(ORDERS, "a", "b");
        Recorder recorder = listen(broker.context(), message -> {});
        given(ORDERS, "c");

        assertThat(recorder.take(3)).containsExactly("a#1", "b#1", "c#1");
        broker.restart();
        assertThat(contentOf(ORDERS)).isEmpty();
    }

    @Test
    void listenersOfOneSessionRunOnOneThread() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        Recorder recorder = new Recorder(message -> threads.add(Thread.currentThread()));
        JMSContext context = broker.context();
        context.setAutoStart(false);
        context.createConsumer(ORDERS).setMessageListener(recorder);
        context.createConsumer(PRICES).setMessageListener(recorder);
        given(ORDERS, "order");
        given(PRICES, "price");
        context.start();

        assertThat(recorder.take(2)).containsExactlyInAnyOrder("order#1", "price#1");
        assertThat(threads).hasSize(1);
    }

    @Test
    void listenersOfDifferentSessionsRunAtOnce() {
        Phaser bothInside = new Phaser(2);
        Recorder first = listen(broker.context(), message -> bothInside.arriveAndAwaitAdvance());
        Recorder second = listen(broker.context(), message -> bothInside.arriveAndAwaitAdvance());
        given(ORDERS, "a", "a");

        assertThat(first.take(1)).containsExactly("a#1");
        assertThat(second.take(1)).containsExactly("a#1");
    }

    @ParameterizedTest
    @ValueSource(ints = {AUTO_ACKNOWLEDGE, DUPS_OK_ACKNOWLEDGE})
    void anExceptionBringsTheMessageBackAtOnceInAnAutomaticMode(int mode) {
        given(ORDERS, "a", "b");

        assertThat(listen(broker.context(mode), ListenerTest::failOnceOnA).take(3))
                .containsExactly("a#1", "a#2", "b#1");
    }

    @ParameterizedTest
    @ValueSource(ints = {CLIENT_ACKNOWLEDGE, SESSION_TRANSACTED})
    void anExceptionSettlesNothingInTheOtherModes(int mode) {
        given(ORDERS, "a", "b");
        JMSContext context = broker.context(mode);

        assertThat(listen(context, ListenerTest::failOnceOnA).take(2)).containsExactly("a#1", "b#1");
        context.close();
        assertThat(contentOf(ORDERS)).containsExactly("a", "b");
    }

    @Test
    void mayRecoverItsOwnMessage() {
        given(ORDERS, "a", "b");
        JMSContext context = broker.context();
        Recorder recorder = listen(context, message -> {
            if (counted(message).equals("a#1")) {
                context.recover();
            }
        });

        assertThat(recorder.take(3)).containsExactly("a#1", "a#2", "b#1");
    }

    @Test
    void mayRollBackAndCommitItsOwnTransaction() {
        given(ORDERS, "a");
        JMSContext context = broker.context(SESSION_TRANSACTED);
        Recorder recorder = listen(context, message -> {
            send(context, INVOICES, counted(message));
            if (message.getJMSRedelivered()) {
                context.commit();
            } else {
                context.rollback();
            }
        });

        assertThat(recorder.take(2)).containsExactly("a#1", "a#2");
        assertThat(contentOf(INVOICES)).containsExactly("a#2");
    }

    @Test
    void mayCloseItsOwnConsumerAndItsMessageStillCounts() {
        given(ORDERS, "a", "b");
        JMSContext context = broker.context();
        JMSConsumer consumer = context.createConsumer(ORDERS);
        Recorder recorder = new Recorder(message -> consumer.close());
        consumer.setMessageListener(recorder);

        assertThat(recorder.take(1)).containsExactly("a#1");
        context.close();
        assertThat(contentOf(ORDERS)).containsExactly("b");
    }

    @Test
    void rulesOutReceivingUntilItIsRemoved() {
        JMSConsumer consumer = broker.context().createConsumer(ORDERS);
        consumer.setMessageListener(new Recorder());
        assertThatThrownBy(consumer::receiveNoWait).isInstanceOf(IllegalStateRuntimeException.class);

        consumer.setMessageListener(null);
        given(ORDERS, "a");

        assertThat(takeCounted(consumer, 1)).containsExactly("a#1");
    }

    /** The delivery thread is then still waiting for the sync of the last acknowledgement. */
    @Test
    void onceReplacedGetsNothingThatIsSentAfterwards() {
        JMSConsumer consumer = broker.context().createConsumer(ORDERS);
        JMSProducer producer = broker.context().createProducer();
        BlockingQueue<Integer> heardBy = new LinkedBlockingQueue<>();

        for (int round = 0; round < 400; round++) {
            int number = round;
            consumer.setMessageListener(message -> heardBy.add(number));
            producer.setDeliveryMode(round % 2 == 0 ? PERSISTENT : NON_PERSISTENT)
                    .send(ORDERS, "a");

            assertThat(assertDoesNotThrow(() -> heardBy.poll(PATIENCE.toSeconds(), SECONDS)))
                    .isEqualTo(round);
        }
    }

    @Test
    void inAFailedBranchLeavesMessagesToOthersWarnsOnceAndResumesAfterIt() throws XAException {
        XAJMSContext failed = broker.xaContext();
        XAResource resource = failed.getXAResource();
        Xid xid = new TestXid("timed out");
        resource.start(xid, XAResource.TMNOFLAGS);
        Background.run(() -> resource.end(xid, XAResource.TMFAIL)).result();
        Recorder listener = new Recorder();
        failed.createConsumer(ORDERS).setMessageListener(listener);

        given(ORDERS, "a");
        eventually(() -> assertThat(warnings.all()).isNotEmpty());
        try (JMSContext other = broker.context()) {
            assertThat(takeCounted(other.createConsumer(ORDERS), 1)).containsExactly("a#1");
        }
        resource.end(xid, XAResource.TMFAIL);
        resource.rollback(xid);
        given(ORDERS, "b");

        assertThat(listener.take(1)).containsExactly("b#1");
        assertThat(warnings.all()).hasSize(1);
    }

    private static Recorder listen(JMSContext context, Recorder.Action action) {
        Recorder recorder = new Recorder(action);
        context.createConsumer(ORDERS).setMessageListener(recorder);
        return recorder;
    }

    private static void failOnceOnA(Message message) {
        if (counted(message).equals("a#1")) {
            throw new UnsupportedOperationException("This listener fails on purpose");
        }
    }
}
