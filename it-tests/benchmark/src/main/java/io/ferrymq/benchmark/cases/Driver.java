package io.ferrymq.benchmark.cases;

import io.ferrymq.benchmark.measure.Gauge;
import io.ferrymq.benchmark.measure.Load;
import io.ferrymq.benchmark.measure.Payloads;
import io.ferrymq.benchmark.measure.Timing;
import io.ferrymq.benchmark.wire.Clients;
import io.ferrymq.benchmark.wire.Flow;
import io.ferrymq.benchmark.wire.Provider;
import io.ferrymq.benchmark.wire.Tally;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Session;
import java.util.Enumeration;
import java.util.List;
import java.util.stream.Stream;

/** Runs a {@link Case}, in the same way for every provider. Each trial has new clients, and leaves nothing behind. */
public record Driver(Provider provider, Case load) implements Load {
    private static final int BROWSED_MESSAGES = 5_000;

    public Gauge gauge() {
        return new Gauge(load.name(), this, load.minMessages());
    }

    @Override
    public Timing trial(int messages) throws Exception {
        return load.receiving == Receiving.BROWSER
                ? browse(Math.max(1, messages / BROWSED_MESSAGES))
                : trial(messages, Pace.FLAT_OUT);
    }

    public Timing trial(int deliveries, Pace pace) throws Exception {
        int copies = load.route.copies() ? load.consumers : 1;
        Payloads payloads = new Payloads(deliveries / copies, load.payloadBytes);
        Flow flow = new Flow(provider, payloads, copies);
        Producers producers = new Producers(load, flow, pace);
        if (load.startsWithBacklog) {
            producers.sendBacklog(payloads.count() / 2);
        }
        new Consumers(load, flow, pace).addAll();
        producers.addAll();
        Timing timing = flow.run();
        verifyNothingIsLeft();
        return timing;
    }

    /** Sends that many messages, and leaves them waiting. */
    public Payloads fill(int messages) throws Exception {
        Payloads payloads = new Payloads(messages, load.payloadBytes);
        send(payloads);
        return payloads;
    }

    /** Times the producers with no consumer, and drains the messages afterwards. */
    public Timing timeSends(int messages) throws Exception {
        Payloads payloads = new Payloads(messages, load.payloadBytes);
        Timing timing = send(payloads);
        drain(payloads);
        return timing;
    }

    /** Receives what {@link #fill} left, and throws unless that is all there is. */
    public void drain(Payloads payloads) throws Exception {
        Flow flow = new Flow(provider, payloads, 1);
        new Consumers(load, flow, Pace.FLAT_OUT).addAll();
        flow.run();
        verifyNothingIsLeft();
    }

    private Timing send(Payloads payloads) throws Exception {
        Flow flow = new Flow(provider, payloads, 1);
        new Producers(load, flow, Pace.FLAT_OUT).addAll();
        return flow.run();
    }

    private Timing browse(int passes) throws Exception {
        Payloads payloads = fill(BROWSED_MESSAGES);
        Flow flow = new Flow(provider, payloads, passes);
        Session session = flow.clients.session(load.sessionMode);
        List<Tally> tallies =
                Stream.generate(() -> flow.tally("a browser")).limit(passes).toList();
        flow.clients.add(() -> {
            for (Tally tally : tallies) {
                try (QueueBrowser browser = session.createBrowser(session.createQueue(load.name()))) {
                    readAll(browser.getEnumeration(), tally);
                }
            }
        });
        Timing timing = flow.run();
        drain(payloads);
        return timing;
    }

    /** Asks again if the end comes early, since Artemis's browser sometimes says that it has no more when it has. */
    private void readAll(Enumeration<?> messages, Tally tally) throws JMSException {
        do {
            while (messages.hasMoreElements()) {
                tally.record(load.form.read((Message) messages.nextElement()));
            }
        } while (!tally.isComplete());
    }

    /** A message that was received but never acknowledged is back once its consumer has closed. */
    private void verifyNothingIsLeft() throws Exception {
        Clients clients = new Clients(provider);
        for (int consumer = 0; consumer < load.route.lastingSources(load.consumers); consumer++) {
            MessageConsumer source = load.route.consumer(load.route.session(clients, load, consumer), load, consumer);
            clients.add(() -> {
                if (source.receive(Flow.RECEIVE_MILLIS) != null) {
                    throw new IllegalStateException("The audit of " + load.name() + " failed: a message is left");
                }
            });
        }
        clients.run();
    }
}
