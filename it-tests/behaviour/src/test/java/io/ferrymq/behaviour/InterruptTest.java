package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.Recorder;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class InterruptTest extends Behaviour {
    @Test
    void endsAWaitingReceiveAndLeavesItsConsumerUsable() {
        JMSConsumer consumer = broker.context().createConsumer(ORDERS);
        Background<Boolean> receiving = Background.call(() -> {
            assertThatThrownBy(consumer::receive).hasRootCauseInstanceOf(InterruptedException.class);
            return Thread.interrupted();
        });
        receiving.awaitBlocked().interrupt();

        assertThat(receiving.result()).as("the interrupt is still set").isTrue();
        given(ORDERS, "a");
        assertThat(takeCounted(consumer, 1)).containsExactly("a#1");
    }

    @Test
    void aStormOfThemOnOneSenderLosesNothingAndDisturbsNobody() throws Exception {
        broker.restartWith("memoryBudget=0");
        List<String> texts = numbered(300, 5_000);
        JMSContext victim = broker.context();
        JMSConsumer bystander = broker.context().createConsumer(ORDERS);
        AtomicBoolean done = new AtomicBoolean();

        Background<Void> sending = Background.run(() -> send(victim.createProducer(), ORDERS, texts));
        Background<Void> storm = Background.run(() -> {
            while (!done.get()) {
                sending.interrupt();
                LockSupport.parkNanos(100_000);
            }
        });
        try {
            assertThat(take(bystander, texts.size())).isEqualTo(texts);
        } finally {
            done.set(true);
        }
        sending.result();
        storm.result();
        broker.restart();
        assertThat(contentOf(ORDERS)).isEmpty();
    }

    @Test
    void anInterruptedThreadCanStillConnectCommitAndClose() throws Exception {
        FerryConnectionFactory factory = broker.factory();
        Background<Boolean> working = Background.call(() -> {
            Thread.currentThread().interrupt();
            try (factory;
                    JMSContext context = factory.createContext(SESSION_TRANSACTED)) {
                send(context, ORDERS, "a");
                context.commit();
            }
            return Thread.interrupted();
        });

        assertThat(working.result()).as("the interrupt is still set").isTrue();
        broker.restart();
        assertThat(takeCounted(broker.context().createConsumer(ORDERS), 1)).containsExactly("a#1");
    }

    @Test
    void oneThatAListenerLeavesSetDoesNotReachTheNextCall() {
        given(ORDERS, "a");
        given(INVOICES, "b");
        given(ORDERS, "c");
        List<Boolean> interruptedOnEntry = new CopyOnWriteArrayList<>();
        Recorder recorder = new Recorder(message -> {
            interruptedOnEntry.add(Thread.currentThread().isInterrupted());
            Thread.currentThread().interrupt();
        });
        JMSContext context = broker.context();
        context.setAutoStart(false);
        context.createConsumer(ORDERS).setMessageListener(recorder);
        context.createConsumer(INVOICES).setMessageListener(recorder);
        context.start();

        assertThat(recorder.take(3)).containsExactlyInAnyOrder("a#1", "b#1", "c#1");
        assertThat(interruptedOnEntry).containsOnly(false);
    }
}
