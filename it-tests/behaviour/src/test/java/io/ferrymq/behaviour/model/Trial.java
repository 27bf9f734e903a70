package io.ferrymq.behaviour.model;

import static io.ferrymq.behaviour.fixture.Texts.counted;
import static io.ferrymq.behaviour.fixture.Texts.messagesOf;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.padded;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.XA_OK;
import static javax.transaction.xa.XAResource.XA_RDONLY;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.TestBroker;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.behaviour.model.Model.Copy;
import io.ferrymq.behaviour.model.Model.Send;
import io.ferrymq.behaviour.model.Model.Source;
import io.ferrymq.behaviour.model.Model.Work;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.jms.destination.FerryTopic;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import jakarta.jms.XAJMSContext;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Does each operation to both a broker and the {@link Model}, and compares what they deliver. */
final class Trial {
    /** The sessions that take turns. */
    enum Actor {
        AUTOMATIC,
        LOCAL,
        XA
    }

    private static final Queue QUEUE = new FerryQueue("queue");
    private static final Topic TOPIC = new FerryTopic("topic");

    private final TestBroker broker;
    private final Model model = new Model();
    private final Map<Actor, JMSContext> contexts = new EnumMap<>(Actor.class);
    private final Map<Actor, Work> open = new EnumMap<>(Actor.class);
    private XAResource resource;
    private TestXid branch;
    private int lastId;

    Trial(TestBroker broker) throws XAException {
        this.broker = broker;
        connect();
        for (Source source : Source.values()) {
            consumerOf(Actor.AUTOMATIC, source, false).close();
        }
    }

    void send(Actor actor, Send send) throws XAException {
        int id = ++lastId;
        contexts.get(actor)
                .createProducer()
                .setDeliveryMode(send.persistent() ? PERSISTENT : NON_PERSISTENT)
                .setPriority(send.priority())
                .setProperty("red", send.red())
                .send(send.toTopic() ? TOPIC : QUEUE, textFor(id, send));
        if (actor == Actor.AUTOMATIC && !send.persistent()) {
            // Over TCP such a send does not wait, and only a later call on its own connection cannot overtake it.
            contexts.get(actor).createTemporaryQueue();
        }
        open.get(actor).sends().put(id, send);
        settleIfAutomatic(actor);
    }

    void receive(Actor actor, Source source, boolean selective) throws XAException {
        boolean redOnly = selective && source == Source.QUEUE;
        Optional<Copy> expected = model.receive(open.get(actor), source, redOnly);
        try (JMSConsumer consumer = consumerOf(actor, source, redOnly)) {
            if (expected.isPresent()) {
                assertThat(counted(next(consumer))).isEqualTo(describe(expected.get()));
            } else {
                assertThat(consumer.receiveNoWait()).isNull();
            }
        }
        settleIfAutomatic(actor);
    }

    void browse() throws JMSException {
        assertThat(messagesOf(contexts.get(Actor.AUTOMATIC).createBrowser(QUEUE)))
                .map(Texts::counted)
                .isEqualTo(model.contentOf(Source.QUEUE).stream()
                        .map(Trial::describe)
                        .toList());
    }

    void finish(Actor actor, boolean commit) throws XAException {
        model.finish(open.put(actor, new Work()), commit);
        if (actor == Actor.XA) {
            resource.end(branch, TMSUCCESS);
            finishBranch(branch, commit, true);
            beginBranch();
        } else if (actor == Actor.LOCAL && commit) {
            contexts.get(actor).commit();
        } else if (actor == Actor.LOCAL) {
            contexts.get(actor).rollback();
        }
    }

    void prepare() throws XAException {
        Work work = open.put(Actor.XA, new Work());
        resource.end(branch, TMSUCCESS);
        assertThat(resource.prepare(branch)).isEqualTo(work.isEmpty() ? XA_RDONLY : XA_OK);
        if (!work.isEmpty()) {
            model.prepared.put(branch, work);
        }
        beginBranch();
    }

    void finishOldestPrepared(boolean commit) throws XAException {
        assertThat(TestXid.recover(resource)).containsExactlyInAnyOrderElementsOf(model.prepared.keySet());
        if (!model.prepared.isEmpty()) {
            TestXid oldest = model.prepared.keySet().iterator().next();
            model.finish(model.prepared.remove(oldest), commit);
            finishBranch(oldest, commit, false);
        }
    }

    void restart() throws Exception {
        broker.restart();
        open.values().forEach(work -> model.finish(work, false));
        model.restart();
        connect();
    }

    /** Commits all that is under way, and consumes each source to its end. */
    void empty() throws XAException {
        finish(Actor.LOCAL, true);
        finish(Actor.XA, true);
        while (!model.prepared.isEmpty()) {
            finishOldestPrepared(true);
        }
        for (Source source : Source.values()) {
            for (int left = model.contentOf(source).size(); left >= 0; left--) {
                receive(Actor.LOCAL, source, false);
            }
        }
    }

    private void connect() throws XAException {
        XAJMSContext xaContext = broker.xaContext();
        contexts.putAll(Map.of(
                Actor.AUTOMATIC,
                broker.context(),
                Actor.LOCAL,
                broker.context(SESSION_TRANSACTED),
                Actor.XA,
                xaContext));
        contexts.keySet().forEach(actor -> open.put(actor, new Work()));
        resource = xaContext.getXAResource();
        beginBranch();
    }

    private void beginBranch() throws XAException {
        branch = new TestXid(Integer.toString(++lastId));
        resource.start(branch, TMNOFLAGS);
    }

    private void finishBranch(Xid xid, boolean commit, boolean onePhase) throws XAException {
        if (commit) {
            resource.commit(xid, onePhase);
        } else {
            resource.rollback(xid);
        }
    }

    private void settleIfAutomatic(Actor actor) throws XAException {
        if (actor == Actor.AUTOMATIC) {
            finish(actor, true);
        }
    }

    private JMSConsumer consumerOf(Actor actor, Source source, boolean redOnly) {
        JMSContext context = contexts.get(actor);
        return switch (source) {
            case QUEUE -> context.createConsumer(QUEUE, redOnly ? "red" : null);
            case SUBSCRIPTION -> context.createSharedDurableConsumer(TOPIC, "all");
            case RED_SUBSCRIPTION -> context.createSharedDurableConsumer(TOPIC, "red", "red");
        };
    }

    private static String describe(Copy copy) {
        return textFor(copy.id(), copy.send()) + "#" + copy.deliveryCount();
    }

    private static String textFor(int id, Send send) {
        return padded(Integer.toString(id), send.length());
    }
}
