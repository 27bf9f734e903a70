package io.ferrymq.benchmark.wire;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.DUPS_OK_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;

import io.ferrymq.benchmark.measure.Load;
import io.ferrymq.benchmark.measure.Payloads;
import io.ferrymq.benchmark.measure.Timing;
import io.ferrymq.benchmark.messages.Bodies;
import io.ferrymq.benchmark.wire.Flow.Step;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;

/** The work of a row, which is the same for every provider. Each trial has new clients, and leaves its queues empty. */
final class RowLoad implements Load {
    private static final int SUBSCRIBERS = 10;
    private static final int RELAYS = 8;
    private static final int SHARDS = 100;

    private final Provider provider;
    private final Row row;
    private final String name;

    RowLoad(Provider provider, Row row) {
        this.provider = provider;
        this.row = row;
        name = row.label();
    }

    @Override
    public Timing trial(int messages) throws Exception {
        Payloads payloads = new Payloads(row == Row.FANOUT_10 ? messages / SUBSCRIBERS : messages, row.bodyBytes());
        return switch (row) {
            case SEND_ONLY -> sendOnly(payloads);
            case PERSISTENT_1, LARGE -> pairs(payloads, 1, PERSISTENT, DUPS_OK_ACKNOWLEDGE);
            case PERSISTENT_16 -> pairs(payloads, 16, PERSISTENT, DUPS_OK_ACKNOWLEDGE);
            case STRICT_1 -> pairs(payloads, 1, PERSISTENT, AUTO_ACKNOWLEDGE);
            case STRICT_16 -> pairs(payloads, 16, PERSISTENT, AUTO_ACKNOWLEDGE);
            case TRANSACTED_100 -> pairs(payloads, 1, PERSISTENT, SESSION_TRANSACTED);
            case NONPERSISTENT -> pairs(payloads, 1, NON_PERSISTENT, DUPS_OK_ACKNOWLEDGE);
            case FANOUT_10 -> fanOut(payloads);
            case XA_RELAY -> relay(payloads);
            case REQUEST_REPLY -> requestAndReply(payloads);
            case SELECTORS -> select(payloads);
        };
    }

    private Timing sendOnly(Payloads payloads) throws Exception {
        Timing timing = fill(payloads, DUPS_OK_ACKNOWLEDGE);
        drain(payloads, name);
        return timing;
    }

    private Timing pairs(Payloads payloads, int pairs, int deliveryMode, int sessionMode) throws Exception {
        Flow flow = new Flow(provider, payloads, 1);
        Tally tally = flow.tally(name);
        for (int pair = 0; pair < pairs; pair++) {
            Session receiving = flow.clients.session(sessionMode);
            flow.consume(receiving, receiving.createConsumer(receiving.createQueue(name)), tally);
            Session sending = flow.clients.session(sessionMode);
            flow.produce(sending, sending.createQueue(name), deliveryMode, Step.NONE);
        }
        return runUntilEmpty(flow, name);
    }

    private Timing fanOut(Payloads payloads) throws Exception {
        Flow flow = new Flow(provider, payloads, SUBSCRIBERS);
        for (int subscriber = 0; subscriber < SUBSCRIBERS; subscriber++) {
            Session session = flow.clients.session(DUPS_OK_ACKNOWLEDGE);
            flow.consume(
                    session, session.createConsumer(session.createTopic(name)), flow.tally("subscriber " + subscriber));
        }
        Session session = flow.clients.session(DUPS_OK_ACKNOWLEDGE);
        flow.produce(session, session.createTopic(name), NON_PERSISTENT, Step.NONE);
        return flow.run();
    }

    private Timing relay(Payloads payloads) throws Exception {
        String outbox = name + "-outbox";
        Flow flow = new Flow(provider, payloads, 1);
        Tally tally = flow.tally(name);
        for (int relay = 0; relay < RELAYS; relay++) {
            flow.clients.add(new XaRelay(flow.clients.xaSession(), name, outbox, tally));
        }
        // Before the fill, or the first few relays would prefetch the whole queue and leave the others idle.
        flow.clients.start();
        fill(payloads, SESSION_TRANSACTED);
        Timing timing = runUntilEmpty(flow, name);
        drain(payloads, outbox);
        return timing;
    }

    private Timing requestAndReply(Payloads payloads) throws Exception {
        Flow flow = new Flow(provider, payloads, 1);
        Tally tally = flow.tally("the replies");
        flow.clients.add(responder(flow.clients.session(DUPS_OK_ACKNOWLEDGE), tally));
        flow.clients.add(requester(flow.clients.session(DUPS_OK_ACKNOWLEDGE), payloads, tally));
        return runUntilEmpty(flow, name);
    }

    private Clients.Job requester(Session session, Payloads payloads, Tally tally) throws JMSException {
        Queue replyQueue = session.createTemporaryQueue();
        MessageConsumer replies = session.createConsumer(replyQueue);
        MessageProducer requests = session.createProducer(session.createQueue(name));
        requests.setDeliveryMode(NON_PERSISTENT);
        return () -> {
            for (int number = 0; number < payloads.count(); number++) {
                Message request = Bodies.message(session, payloads.body(number));
                request.setJMSReplyTo(replyQueue);
                requests.send(request);
                tally.record(replies.receive());
            }
        };
    }

    private Clients.Job responder(Session session, Tally tally) throws JMSException {
        MessageConsumer requests = session.createConsumer(session.createQueue(name));
        MessageProducer replies = session.createProducer(null);
        replies.setDeliveryMode(NON_PERSISTENT);
        return () -> {
            for (Message request = Flow.next(requests, tally); request != null; request = Flow.next(requests, tally)) {
                replies.send(request.getJMSReplyTo(), Bodies.message(session, Bodies.of(request)));
            }
        };
    }

    private Timing select(Payloads payloads) throws Exception {
        Flow flow = new Flow(provider, payloads, 1);
        Tally tally = flow.tally(name);
        for (int shard = 0; shard < SHARDS; shard++) {
            flow.clients.add(shardConsumer(flow.clients.session(DUPS_OK_ACKNOWLEDGE), shard, tally));
        }
        Session session = flow.clients.session(DUPS_OK_ACKNOWLEDGE);
        Step setShard = (message, number) -> message.setIntProperty("shard", number % SHARDS);
        flow.produce(session, session.createQueue(name), NON_PERSISTENT, setShard);
        return runUntilEmpty(flow, name);
    }

    private Clients.Job shardConsumer(Session session, int shard, Tally tally) throws JMSException {
        MessageConsumer consumer = session.createConsumer(session.createQueue(name), "shard = " + shard);
        return () -> {
            for (Message message = Flow.next(consumer, tally); message != null; message = Flow.next(consumer, tally)) {
                if (message.getIntProperty("shard") != shard) {
                    throw new IllegalStateException("The consumer of shard " + shard + " received another's message");
                }
                tally.record(message);
            }
        };
    }

    private Timing fill(Payloads payloads, int sessionMode) throws Exception {
        Flow flow = new Flow(provider, payloads, 1);
        Session session = flow.clients.session(sessionMode);
        flow.produce(session, session.createQueue(name), PERSISTENT, Step.NONE);
        return flow.run();
    }

    private void drain(Payloads payloads, String queue) throws Exception {
        Flow flow = new Flow(provider, payloads, 1);
        Session session = flow.clients.session(SESSION_TRANSACTED);
        flow.consume(session, session.createConsumer(session.createQueue(queue)), flow.tally(queue));
        runUntilEmpty(flow, queue);
    }

    private Timing runUntilEmpty(Flow flow, String queue) throws Exception {
        Timing timing = flow.run();
        provider.verifyEmpty(queue);
        return timing;
    }
}
