package io.ferrymq.benchmark.container;

import io.ferrymq.benchmark.container.beans.BatchBean;
import io.ferrymq.benchmark.measure.Audit;
import io.ferrymq.benchmark.measure.Payloads;
import io.ferrymq.benchmark.messages.Form;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import java.util.List;
import java.util.stream.IntStream;

/** A queue's messages, as the benchmark puts them there before a timing and checks them after it. */
record Backlog(BatchBean batches, Queue queue) {
    private static final int SEND_BATCH = 1000;
    private static final int SEND_BATCH_BYTES = 4 << 20;

    /** With optimized dispatch, ActiveMQ gives one transaction no more than a page of 200. */
    private static final int RECEIVE_BATCH = 200;

    private static final long EXPECTED_PATIENCE_MILLIS = 10_000;
    private static final long SURPLUS_PATIENCE_MILLIS = 100;

    void fill(Payloads payloads, Form form, int deliveryMode) throws JMSException {
        int batch = Math.min(SEND_BATCH, SEND_BATCH_BYTES / payloads.bodyBytes());
        for (int first = 0; first < payloads.count(); first += batch) {
            List<byte[]> bodies = IntStream.range(first, Math.min(first + batch, payloads.count()))
                    .mapToObj(payloads::body)
                    .toList();
            batches.send(queue, bodies, form, deliveryMode);
        }
    }

    /** Empties the queue, and throws unless it held just these payloads. */
    void verifyHolds(Payloads payloads) throws JMSException {
        Audit audit = new Audit("the queue " + queue.getQueueName(), payloads);
        for (int left = payloads.count(); left > 0; left -= RECEIVE_BATCH) {
            int expected = Math.min(left, RECEIVE_BATCH);
            List<byte[]> bodies = batches.receive(queue, expected, EXPECTED_PATIENCE_MILLIS);
            bodies.forEach(audit::record);
            if (bodies.size() < expected) {
                break;
            }
        }
        audit.verify();
        verifyEmpty();
    }

    void verifyEmpty() throws JMSException {
        if (!batches.receive(queue, 1, SURPLUS_PATIENCE_MILLIS).isEmpty()) {
            throw new IllegalStateException(
                    "The queue " + queue.getQueueName() + " still has a message after each was received once");
        }
    }
}
