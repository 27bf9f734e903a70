package io.ferrymq.benchmark.stomp;

import io.ferrymq.benchmark.measure.Load;
import io.ferrymq.benchmark.measure.Payloads;
import io.ferrymq.benchmark.measure.Timing;
import io.ferrymq.benchmark.stomp.Line.Frame;
import io.ferrymq.benchmark.wire.Flow;
import io.ferrymq.benchmark.wire.Provider;
import io.ferrymq.benchmark.wire.Tally;
import java.io.IOException;
import java.util.UUID;

/**
 * The work of a row, which is the same for every broker. Each trial has new clients, and leaves its queue empty.
 *
 * @param provider only checks that
 */
record RowLoad(Provider provider, int stompPort, int httpPort, Row row) implements Load {
    private static final int BODY_BYTES = 1024;
    private static final int BATCH = 100;
    private static final int RECEIVE_MILLIS = (int) Flow.RECEIVE_MILLIS;

    @Override
    public Timing trial(int messages) throws Exception {
        Payloads payloads = new Payloads(messages, BODY_BYTES);
        Timing timing = row.isHttp() ? postAndThenDrain(payloads) : pairs(payloads);
        provider.verifyEmpty(row.label());
        return timing;
    }

    private Timing pairs(Payloads payloads) throws Exception {
        Flow flow = new Flow(provider, payloads, 1);
        Tally tally = flow.tally(row.label());
        for (int pair = 0; pair < row.producers; pair++) {
            consume(flow, tally);
            StompClient producer = new StompClient(stompPort, row.label());
            flow.produce((number, body) -> send(producer, number, body), () -> {
                producer.commit();
                producer.disconnect();
            });
        }
        return flow.run();
    }

    private void send(StompClient producer, int number, byte[] body) throws IOException {
        switch (row) {
            case STOMP_NONPERSISTENT -> producer.send(body, false, false);
            case STOMP_TRANSACTED_100 -> {
                if (number % BATCH == 0) {
                    producer.begin();
                }
                producer.send(body, true, false);
                if (number % BATCH == BATCH - 1) {
                    producer.commit();
                }
            }
            default -> {
                producer.send(body, true, true);
                producer.awaitReceipts(row == Row.STOMP_PIPELINED ? BATCH - 1 : 0);
            }
        }
    }

    /** The consumer goes on until none has come for a while after the last message, so as to see a repeat. */
    private void consume(Flow flow, Tally tally) throws IOException {
        boolean automatic = row == Row.STOMP_NONPERSISTENT;
        boolean strict = row == Row.STOMP_STRICT_1 || row == Row.STOMP_STRICT_16;
        StompClient consumer = new StompClient(stompPort, row.label());
        consumer.subscribe(automatic ? "auto" : "client-individual");
        flow.clients.add(() -> {
            Frame message;
            while ((message = consumer.receive(RECEIVE_MILLIS)) != null || !tally.isComplete()) {
                if (message != null) {
                    tally.record(message.body());
                }
                if (message != null && !automatic) {
                    consumer.acknowledge(message, strict);
                    consumer.awaitReceipts(0);
                }
            }
            consumer.disconnect();
        });
    }

    private Timing postAndThenDrain(Payloads payloads) throws Exception {
        Flow posting = new Flow(provider, payloads, 1);
        String series = UUID.randomUUID().toString();
        for (int poster = 0; poster < row.producers; poster++) {
            Line line = new Line(httpPort);
            posting.produce((number, body) -> post(line, series + "-" + number, body), line::close);
        }
        Timing timing = posting.run();
        Flow draining = new Flow(provider, payloads, 1);
        consume(draining, draining.tally(row.label()));
        draining.run();
        return timing;
    }

    private void post(Line line, String key, byte[] body) throws IOException {
        boolean keyed = row == Row.HTTP_KEYS_1 || row == Row.HTTP_KEYS_16;
        line.write("POST /queues/" + row.label() + "/messages HTTP/1.1\r\nHost: localhost\r\n"
                + (keyed ? "Idempotency-Key: " + key + "\r\n" : "")
                + "Content-Type: application/octet-stream\r\nContent-Length: " + body.length + "\r\n\r\n");
        line.write(body);
        Frame answer = line.read();
        if (!answer.first().startsWith("HTTP/1.1 201")) {
            throw new IOException("The broker answered " + answer);
        }
    }
}
