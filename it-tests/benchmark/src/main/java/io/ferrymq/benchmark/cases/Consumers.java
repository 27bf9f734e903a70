package io.ferrymq.benchmark.cases;

import io.ferrymq.benchmark.measure.Payloads;
import io.ferrymq.benchmark.messages.Form;
import io.ferrymq.benchmark.messages.GroupOrder;
import io.ferrymq.benchmark.wire.Commits;
import io.ferrymq.benchmark.wire.Flow;
import io.ferrymq.benchmark.wire.Tally;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * Adds a load's consumers to a flow, and checks each arrival for what the load promises beyond the audit. One thread
 * sets it up; the consumers' threads share only {@code order}.
 */
final class Consumers {
    private final Case load;
    private final Flow flow;
    private final Pace pace;
    private final GroupOrder order = new GroupOrder();

    Consumers(Case load, Flow flow, Pace pace) {
        this.load = load;
        this.flow = flow;
        this.pace = pace;
    }

    void addAll() throws JMSException {
        Tally tally = flow.tally(load.name());
        for (int consumer = 0; consumer < load.consumers; consumer++) {
            add(consumer, consumer > 0 && load.route.copies() ? flow.tally("subscriber " + consumer) : tally);
        }
    }

    private void add(int consumer, Tally tally) throws JMSException {
        Flow.Handler handler = message -> take(message, consumer, tally);
        if (load.receiving == Receiving.CONTEXT) {
            JMSContext context = flow.clients.context(load.sessionMode);
            JMSConsumer source = context.createConsumer(context.createQueue(load.name()));
            flow.consume(source::receive, tally, handler, new Commits(context));
            return;
        }
        Session session = load.route.session(flow.clients, load, consumer);
        MessageConsumer source = load.route.consumer(session, load, consumer);
        if (load.receiving == Receiving.LISTENER) {
            listen(source, tally, handler);
        } else {
            flow.consume(source::receive, tally, handler, new Commits(session));
        }
    }

    private void listen(MessageConsumer source, Tally tally, Flow.Handler handler) throws JMSException {
        BlockingQueue<Exception> failures = new LinkedBlockingQueue<>();
        source.setMessageListener(message -> {
            try {
                handler.take(message);
            } catch (JMSException | RuntimeException failure) {
                failures.add(failure);
            }
        });
        flow.clients.add(() -> {
            boolean wasComplete;
            do {
                // One more wait after the last message, so as to see a repeat.
                wasComplete = tally.isComplete();
                Exception failure = failures.poll(Flow.RECEIVE_MILLIS, TimeUnit.MILLISECONDS);
                if (failure != null) {
                    throw failure;
                }
            } while (!wasComplete);
        });
    }

    private void take(Message message, int consumer, Tally tally) throws JMSException {
        byte[] payload = load.form.read(message);
        int number = Payloads.claimedNumber(payload);
        pace.arrived(number);
        if (load.route.partitions() && number % load.consumers != consumer) {
            throw fault(number, "reached the wrong consumer");
        }
        if (load.form == Form.GROUPED && !order.isNext(number)) {
            throw fault(number, "was out of its group's order");
        }
        if (load.delayMillis > 0 && System.currentTimeMillis() < message.getJMSDeliveryTime()) {
            throw fault(number, "came before its time");
        }
        if (load.sessionMode == Session.CLIENT_ACKNOWLEDGE) {
            message.acknowledge();
        }
        tally.record(payload);
    }

    private IllegalStateException fault(int number, String what) {
        return new IllegalStateException("The audit of %s failed: message %d %s".formatted(load.name(), number, what));
    }
}
