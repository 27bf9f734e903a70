package io.ferrymq.benchmark.bridge;

import static jakarta.jms.Session.DUPS_OK_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;

import io.ferrymq.benchmark.measure.Load;
import io.ferrymq.benchmark.measure.Payloads;
import io.ferrymq.benchmark.measure.Stopwatch;
import io.ferrymq.benchmark.measure.Timing;
import io.ferrymq.benchmark.messages.Bodies;
import io.ferrymq.benchmark.wire.Clients;
import io.ferrymq.benchmark.wire.Commits;
import io.ferrymq.benchmark.wire.Flow;
import io.ferrymq.benchmark.wire.Tally;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;

/** The work of a row, which is the same for every provider. Each trial has new clients, and empties the target. */
record Crossing(End source, End target, Row row) implements Load {
    /** Little enough for every broker to hold in memory. */
    private static final int MOST_BACKLOG_BYTES = 320 << 20;

    private static final int PRODUCERS = 16;
    private static final int POLL_MILLIS = 10;
    private static final Duration STALL = Duration.ofSeconds(30);

    @Override
    public Timing trial(int messages) throws Exception {
        Payloads payloads = new Payloads(Math.min(messages, MOST_BACKLOG_BYTES / row.bodyBytes), row.bodyBytes);
        return row == Row.BRIDGE_LIVE_16 ? live(payloads) : backlog(payloads);
    }

    /** Times the bridge alone: the source is filled before, and the target is audited afterwards. */
    private Timing backlog(Payloads payloads) throws Exception {
        source.setPaused(row.label(), true);
        Flow fill = new Flow(source.provider(), payloads, 1);
        addProducer(fill, fill.clients.session(SESSION_TRANSACTED));
        fill.run();
        if (target.depthOf(row.label()) > 0) {
            throw new IllegalStateException("The target has messages before the bridge was let go");
        }
        source.setPaused(row.label(), false);
        Timing timing = watchTargetFill(payloads.count());
        Flow audit = new Flow(target.provider(), payloads, 1);
        addConsumer(audit, audit.clients.session(SESSION_TRANSACTED), true);
        audit.run();
        return timing;
    }

    private Timing live(Payloads payloads) throws Exception {
        Flow flow = new Flow(target.provider(), payloads, 1);
        addConsumer(flow, flow.clients.session(DUPS_OK_ACKNOWLEDGE), false);
        Clients atSource = new Clients(source.provider());
        for (int producer = 0; producer < PRODUCERS; producer++) {
            addProducer(flow, atSource.session(DUPS_OK_ACKNOWLEDGE));
        }
        Timing timing = flow.run();
        // The flow has run their jobs, so this only closes them.
        atSource.run();
        return timing;
    }

    private Timing watchTargetFill(int count) throws Exception {
        Stopwatch stopwatch = new Stopwatch(count);
        Instant lastProgress = Instant.now();
        for (long seen = 0; seen < count; ) {
            Thread.sleep(POLL_MILLIS);
            long depth = target.depthOf(row.label());
            if (depth > seen) {
                lastProgress = Instant.now();
            } else if (Instant.now().isAfter(lastProgress.plus(STALL))) {
                throw new IllegalStateException("The bridge stalled after %d of %d messages".formatted(seen, count));
            }
            for (; seen < depth; seen++) {
                stopwatch.tick();
            }
        }
        return stopwatch.await();
    }

    private void addProducer(Flow flow, Session session) throws JMSException {
        MessageProducer producer = session.createProducer(session.createQueue(row.label()));
        Commits commits = new Commits(session);
        flow.produce(
                (number, body) -> {
                    producer.send(Bodies.message(session, body));
                    commits.count();
                },
                commits::finish);
    }

    private void addConsumer(Flow flow, Session session, boolean inOrder) throws JMSException {
        Tally tally = flow.tally("the target's " + row.label());
        AtomicInteger next = new AtomicInteger();
        flow.consume(
                session.createConsumer(session.createQueue(row.label()))::receive,
                tally,
                message -> {
                    byte[] body = Bodies.of(message);
                    if (inOrder && Payloads.claimedNumber(body) != next.getAndIncrement()) {
                        throw new IllegalStateException("Message " + Payloads.claimedNumber(body) + " is out of order");
                    }
                    tally.record(body);
                },
                new Commits(session));
    }
}
