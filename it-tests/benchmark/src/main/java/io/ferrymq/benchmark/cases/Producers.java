package io.ferrymq.benchmark.cases;

import io.ferrymq.benchmark.wire.Clients;
import io.ferrymq.benchmark.wire.Commits;
import io.ferrymq.benchmark.wire.Flow;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;

/** Adds a load's producers to a flow. Owned by the thread that sets the flow up. */
final class Producers {
    private final Case load;
    private final Flow flow;
    private final Pace pace;

    Producers(Case load, Flow flow, Pace pace) {
        this.load = load;
        this.flow = flow;
        this.pace = pace;
    }

    void addAll() throws JMSException {
        for (int producer = 0; producer < load.producers; producer++) {
            switch (load.sending) {
                case BLOCKING -> addBlocking();
                case ASYNCHRONOUS -> addAsynchronous();
                case NEW_CONNECTION -> add(this::sendOnNewConnection, () -> {});
                case CONTEXT -> addContext();
            }
        }
    }

    /** Sends the first so many messages now, in transactions. */
    void sendBacklog(int count) throws Exception {
        Session session = flow.clients.session(Session.SESSION_TRANSACTED);
        Commits commits = new Commits(session);
        flow.sendBacklog(count, blocking(session, commits));
        commits.finish();
    }

    private void add(Flow.Sender sender, Clients.Job afterTheLast) {
        flow.produce(
                (number, payload) -> {
                    pace.awaitTurn(number);
                    sender.send(number, payload);
                },
                afterTheLast);
    }

    private void addBlocking() throws JMSException {
        Session session = flow.clients.session(load.sessionMode);
        Commits commits = new Commits(session);
        add(blocking(session, commits), commits::finish);
    }

    private Flow.Sender blocking(Session session, Commits commits) throws JMSException {
        List<MessageProducer> producers = producers(session);
        return (number, payload) -> {
            producers
                    .get(number % producers.size())
                    .send(
                            load.form.write(session, payload),
                            load.deliveryMode,
                            load.form.priority(number),
                            Message.DEFAULT_TIME_TO_LIVE);
            commits.count();
        };
    }

    private void addAsynchronous() throws JMSException {
        Session session = flow.clients.confirmingSession();
        List<MessageProducer> producers = producers(session);
        Completions completions = new Completions();
        Flow.Sender sender = (number, payload) -> {
            completions.awaitRoom();
            producers.get(number % producers.size()).send(load.form.write(session, payload), completions);
        };
        add(sender, completions::awaitAll);
    }

    private void sendOnNewConnection(int number, byte[] payload) throws Exception {
        try (Connection connection = flow.clients.briefConnection()) {
            Session session = Clients.sessionOn(connection, load.sessionMode);
            Commits commits = new Commits(session);
            blocking(session, commits).send(number, payload);
            commits.finish();
        }
    }

    private void addContext() {
        JMSContext context = flow.clients.context(load.sessionMode);
        Queue queue = context.createQueue(load.name());
        JMSProducer producer = context.createProducer().setDeliveryMode(load.deliveryMode);
        Commits commits = new Commits(context);
        Flow.Sender sender = (number, payload) -> {
            producer.send(queue, load.form.write(context, payload));
            commits.count();
        };
        add(sender, commits::finish);
    }

    private List<MessageProducer> producers(Session session) throws JMSException {
        List<MessageProducer> producers = new ArrayList<>();
        for (Destination destination : load.route.destinations(session, load)) {
            MessageProducer producer = session.createProducer(destination);
            producer.setDeliveryMode(load.deliveryMode);
            if (load.delayMillis > 0) {
                producer.setDeliveryDelay(load.delayMillis);
            }
            producers.add(producer);
        }
        return producers;
    }
}
