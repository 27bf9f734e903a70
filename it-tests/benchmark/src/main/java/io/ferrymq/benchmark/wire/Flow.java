package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.measure.Payloads;
import io.ferrymq.benchmark.measure.Stopwatch;
import io.ferrymq.benchmark.measure.Timing;
import io.ferrymq.benchmark.messages.Bodies;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A series of payloads on its way from producers to consumers. One thread sets it up and runs it; the clients' threads
 * share only {@code next}, the tallies and the stopwatch.
 */
public final class Flow {
    /** How long a consumer waits before it looks whether the trial is over. */
    public static final long RECEIVE_MILLIS = 100;

    private static final int MAX_UNDER_WAY = 10_000;

    /** What a producer does to a message before it sends it. */
    @FunctionalInterface
    interface Step {
        Step NONE = (message, number) -> {};

        void take(Message message, int number) throws JMSException;
    }

    /** Sends one payload. */
    @FunctionalInterface
    public interface Sender {
        void send(int number, byte[] body) throws Exception;
    }

    /** Is {@code receive}, of either API. */
    @FunctionalInterface
    public interface Source {
        @Nullable
        Message receive(long timeoutMillis) throws JMSException;
    }

    /** Does what a consumer does with a message. */
    @FunctionalInterface
    public interface Handler {
        void take(Message message) throws JMSException;
    }

    public final Clients clients;
    private final Payloads payloads;
    private final Stopwatch stopwatch;
    private final List<Tally> tallies = new ArrayList<>();
    private final AtomicInteger next = new AtomicInteger();
    private int backlog;

    /** Each payload is to arrive once at each of that many places. */
    public Flow(Provider provider, Payloads payloads, int places) {
        this.payloads = payloads;
        clients = new Clients(provider);
        stopwatch = new Stopwatch(payloads.count() * places);
    }

    /** Adds a place at which every payload must arrive. No producer gets too far ahead of it. */
    public Tally tally(String place) {
        Tally tally = new Tally(place, payloads, stopwatch);
        tallies.add(tally);
        return tally;
    }

    /** Sends the first so many payloads now. The producers may stay that much further ahead. */
    public void sendBacklog(int count, Sender sender) throws Exception {
        for (backlog = 0; backlog < count; backlog++) {
            sender.send(backlog, payloads.body(backlog));
        }
        next.set(count);
    }

    void produce(Session session, Destination destination, int deliveryMode, Step beforeSending) throws JMSException {
        MessageProducer producer = session.createProducer(destination);
        producer.setDeliveryMode(deliveryMode);
        Commits commits = new Commits(session);
        Sender sender = (number, body) -> {
            Message message = Bodies.message(session, body);
            beforeSending.take(message, number);
            producer.send(message);
            commits.count();
        };
        produce(sender, commits::finish);
    }

    /** Adds a producer, which shares the payloads with the others. In a flow with no tally, the sends are timed. */
    public void produce(Sender sender, Clients.Job afterTheLast) {
        clients.add(() -> {
            for (int number = next.getAndIncrement(); number < payloads.count(); number = next.getAndIncrement()) {
                awaitRoomFor(number);
                sender.send(number, payloads.body(number));
                if (tallies.isEmpty()) {
                    stopwatch.tick();
                }
            }
            afterTheLast.run();
        });
    }

    void consume(Session session, MessageConsumer consumer, Tally tally) throws JMSException {
        consume(consumer::receive, tally, tally::record, new Commits(session));
    }

    /** Adds a consumer. It goes on until none has come for a while after the last message, so as to see a repeat. */
    public void consume(Source source, Tally tally, Handler handler, Commits commits) {
        clients.add(() -> {
            for (Message message = next(source, tally); message != null; message = next(source, tally)) {
                handler.take(message);
                commits.count();
            }
            commits.finish();
        });
    }

    /** The consumer's next message, or null once the tally is complete. */
    static @Nullable Message next(MessageConsumer consumer, Tally tally) throws JMSException {
        return next(consumer::receive, tally);
    }

    private static @Nullable Message next(Source source, Tally tally) throws JMSException {
        Message message;
        do {
            message = source.receive(RECEIVE_MILLIS);
        } while (message == null && !tally.isComplete());
        return message;
    }

    public Timing run() throws Exception {
        // Fails the run if the messages stop coming.
        clients.add(stopwatch::await);
        clients.run();
        tallies.forEach(Tally::verify);
        return stopwatch.await();
    }

    /** Polls, since a wake-up for each message would cost the consumers more than some providers' whole receive. */
    private void awaitRoomFor(int number) throws InterruptedException {
        for (Tally tally : tallies) {
            while (number - backlog - tally.arrived() >= MAX_UNDER_WAY) {
                Thread.sleep(1);
            }
        }
    }
}
