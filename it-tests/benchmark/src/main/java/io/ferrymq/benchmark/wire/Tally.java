package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.measure.Audit;
import io.ferrymq.benchmark.measure.Payloads;
import io.ferrymq.benchmark.measure.Stopwatch;
import io.ferrymq.benchmark.messages.Bodies;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts, audits and times what arrives from one queue or subscription. Any thread may record an arrival. */
public final class Tally {
    private final int expected;
    private final Audit audit;
    private final Stopwatch stopwatch;
    private final AtomicInteger arrived = new AtomicInteger();

    Tally(String place, Payloads payloads, Stopwatch stopwatch) {
        this.stopwatch = stopwatch;
        expected = payloads.count();
        audit = new Audit(place, payloads);
    }

    void record(Message message) throws JMSException {
        record(Bodies.of(message));
    }

    public void record(byte[] body) {
        audit.record(body);
        arrived.incrementAndGet();
        stopwatch.tick();
    }

    int arrived() {
        return arrived.get();
    }

    public boolean isComplete() {
        return arrived() >= expected;
    }

    void verify() {
        audit.verify();
    }
}
