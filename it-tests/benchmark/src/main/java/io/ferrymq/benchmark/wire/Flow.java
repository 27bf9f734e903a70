package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.measure.Payloads;
import io.ferrymq.benchmark.measure.Stopwatch;
import io.ferrymq.benchmark.measure.Timing;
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
final class Flow {
    /** How long a consumer waits before it looks whether the trial is over. */
    static final long RECEIVE_MILLIS = 100;

    private static final int MAX_UNDER_WAY = 10_000;
    private static final int MESSAGES_PER_COMMIT = 100;

    /** What a producer does to a message before it sends it. */
    @FunctionalInterface
    interface Step {
        Step NONE = (message, number) -> {};

        void take(Message message, int number) throws JMSException;
    }

    final Clients clients;
    private final Payloads payloads;
    private final Stopwatch stopwatch;
    private final List<Tally> tallies = new ArrayList<>();
    private final AtomicInteger next = new AtomicInteger();

    /** Each payload is to arrive once at each of that many places. */
    Flow(Provider provider, Payloads payloads, int places) {
        this.payloads = payloads;
        clients = new Clients(provider);
        stopwatch = new Stopwatch(payloads.count() * places);
    }

    /** Adds a place at which every payload must arrive. No producer gets too far ahead of it. */
    Tally tally(String place) {
        Tally tally = new Tally(place, payloads, stopwatch);
        tallies.add(tally);
        return tally;
    }

    /** Adds a producer, which shares the payloads with the others. In a flow with no tally, the sends are timed. */
    void produce(Session session, Destination destination, int deliveryMode, Step beforeSending) throws JMSException {
        MessageProducer producer = session.createProducer(destination);
        producer.setDeliveryMode(deliveryMode);
        Commits commits = new Commits(session);
        clients.add(() -> {
            for (int number = next.getAndIncrement(); number < payloads.count(); number = next.getAndIncrement()) {
                awaitRoomFor(number);
                Message message = Bodies.message(session, payloads.body(number));
                beforeSending.take(message, number);
                producer.send(message);
                commits.count();
                if (tallies.isEmpty()) {
                    stopwatch.tick();
                }
            }
            commits.finish();
        });
    }

    /** Adds a consumer. It goes on until none has come for a while after the last message, so as to see a repeat. */
    void consume(Session session, MessageConsumer consumer, Tally tally) throws JMSException {
        Commits commits = new Commits(session);
        clients.add(() -> {
            for (Message message = next(consumer, tally); message != null; message = next(consumer, tally)) {
                tally.record(message);
                commits.count();
            }
            commits.finish();
        });
    }

    /** The consumer's next message, or null once the tally is complete. */
    static @Nullable Message next(MessageConsumer consumer, Tally tally) throws JMSException {
        Message message;
        do {
            message = consumer.receive(RECEIVE_MILLIS);
        } while (message == null && !tally.isComplete());
        return message;
    }

    Timing run() throws Exception {
        // Fails the run if the messages stop coming.
        clients.add(stopwatch::await);
        clients.run();
        tallies.forEach(Tally::verify);
        return stopwatch.await();
    }

    /** Polls, since a wake-up for each message would cost the consumers more than some providers' whole receive. */
    private void awaitRoomFor(int number) throws InterruptedException {
        for (Tally tally : tallies) {
            while (number - tally.arrived() >= MAX_UNDER_WAY) {
                Thread.sleep(1);
            }
        }
    }

    /** Commits a session in batches, if it is transacted. Owned by the session's thread. */
    private static final class Commits {
        private final Session session;
        private final boolean transacted;
        private int uncommitted;

        Commits(Session session) throws JMSException {
            this.session = session;
            transacted = session.getTransacted();
        }

        void count() throws JMSException {
            if (transacted && ++uncommitted == MESSAGES_PER_COMMIT) {
                finish();
            }
        }

        void finish() throws JMSException {
            if (uncommitted > 0) {
                session.commit();
                uncommitted = 0;
            }
        }
    }
}
