package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.Branches;
import io.ferrymq.behaviour.fixture.Recorder;
import io.ferrymq.behaviour.fixture.TestXid;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.XAJMSContext;
import java.util.List;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupTest extends Behaviour {
    @Test
    void aGroupStaysWithTheSessionThatHasNotSettledItsMessages() throws JMSException {
        givenGroup("a", List.of("a1", "a2", "a3"));
        givenGroup("b", List.of("b1"));
        JMSContext holding = broker.context(SESSION_TRANSACTED);
        JMSConsumer holder = holding.createConsumer(ORDERS);
        assertThat(take(holder, 2)).containsExactly("a1", "a2");
        holder.close();

        JMSConsumer other = broker.context().createConsumer(ORDERS);
        assertThat(take(other, 1)).containsExactly("b1");
        assertThat(other.receiveNoWait()).isNull();
        assertThat(waitingIn(ORDERS)).containsExactly("a3");

        holding.rollback();
        assertThat(takeCounted(other, 3)).containsExactly("a1#2", "a2#2", "a3#1");
    }

    @ParameterizedTest
    @ValueSource(ints = {JMSContext.AUTO_ACKNOWLEDGE, JMSContext.DUPS_OK_ACKNOWLEDGE})
    void anAutomaticReceiverKeepsTheGroupWhileItWorksOnAMessage(int sessionMode) {
        givenGroup("a", List.of("a1", "a2", "a3"));
        JMSContext working = broker.context(sessionMode);
        JMSConsumer worker = working.createConsumer(ORDERS);
        JMSConsumer other = broker.context().createConsumer(ORDERS);

        assertThat(take(worker, 1)).containsExactly("a1");
        working.recover();
        assertThat(other.receive(200)).isNull();

        worker.close();
        assertThat(takeCounted(other, 2)).containsExactly("a2#1", "a3#1");
    }

    @Test
    void aMessageReceivedBeforeABranchBeganStaysConsumedWhenThatRollsBack() throws Exception {
        givenGroup("a", List.of("a1", "a2"));
        XAJMSContext context = broker.xaContext();
        JMSConsumer consumer = context.createConsumer(ORDERS);
        Xid xid = new TestXid("later");
        assertThat(take(consumer, 1)).containsExactly("a1");

        Branches.run(context, xid, () -> assertThat(take(consumer, 1)).containsExactly("a2"))
                .rollback(xid);
        context.close();

        assertThat(contentOf(ORDERS)).containsExactly("a2");
    }

    @Test
    void aWaitingConsumerIsWokenWhenTheGroupOpens() throws Exception {
        givenGroup("a", List.of("a1", "a2"));
        JMSContext holding = broker.context(SESSION_TRANSACTED);
        try (JMSConsumer holder = holding.createConsumer(ORDERS)) {
            next(holder);
        }
        Recorder heard = new Recorder();
        broker.context().createConsumer(ORDERS).setMessageListener(heard);
        given(ORDERS, "of no group");
        assertThat(heard.take(1)).containsExactly("of no group#1");

        holding.commit();

        assertThat(heard.take(1)).containsExactly("a2#1");
    }

    @Test
    void oneTransactionMayReceiveAGroupThroughOneConsumerAfterAnother() {
        givenGroup("a", List.of("a1", "a2"));
        JMSContext context = broker.context(SESSION_TRANSACTED);

        for (String expected : List.of("a1", "a2")) {
            try (JMSConsumer consumer = context.createConsumer(ORDERS)) {
                assertThat(take(consumer, 1)).containsExactly(expected);
            }
        }
    }

    @Test
    void aGroupWaitsForItsPreparedBranchAcrossARestart() throws Exception {
        givenGroup("a", numbered(5000));
        given(ORDERS, "of no group");
        XAJMSContext context = broker.xaContext();
        Xid xid = new TestXid("first");
        Branches.prepare(context, xid, () -> next(context.createConsumer(ORDERS)));
        broker.restart();

        JMSConsumer consumer = broker.context(JMSContext.DUPS_OK_ACKNOWLEDGE).createConsumer(ORDERS);
        assertThat(take(consumer, 1)).containsExactly("of no group");

        broker.xaContext().getXAResource().rollback(xid);
        assertThat(take(consumer, 5000)).isEqualTo(numbered(5000));
    }

    private void givenGroup(String group, List<String> texts) {
        try (JMSContext context = broker.context(SESSION_TRANSACTED)) {
            send(context.createProducer().setProperty("JMSXGroupID", group), ORDERS, texts);
            context.commit();
        }
    }
}
