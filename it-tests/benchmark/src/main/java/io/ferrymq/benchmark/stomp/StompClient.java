package io.ferrymq.benchmark.stomp;

import static java.util.Objects.requireNonNull;

import io.ferrymq.benchmark.stomp.Line.Frame;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A STOMP 1.2 connection to one queue, which is the same for every broker. Used by one thread at a time. */
final class StompClient {
    /** It is used again and again, since Artemis keeps a session for each name. */
    private static final String TRANSACTION = "transaction:work\n";

    private final Line line;
    private final String destination;
    private final Deque<Frame> messages = new ArrayDeque<>();
    private String transaction = "";
    private int receiptsAsked;
    private int receiptsHeard;

    StompClient(int port, String queue) throws IOException {
        line = new Line(port);
        destination = "destination:/queue/" + queue + "\n";
        line.write("CONNECT\naccept-version:1.2\nhost:localhost\n\n\0");
        Frame answer = line.read();
        if (!answer.first().equals("CONNECTED")) {
            throw new IOException("The broker refused the connection: " + answer);
        }
    }

    void send(byte[] body, boolean persistent, boolean withReceipt) throws IOException {
        line.write("SEND\n" + destination + transaction + receipt(withReceipt) + "persistent:" + persistent
                + "\ncontent-length:" + body.length + "\n\n");
        line.write(body);
        line.write("\0");
    }

    void begin() throws IOException {
        transaction = TRANSACTION;
        line.write("BEGIN\n" + transaction + "\n\0");
    }

    /** Does nothing outside a transaction. */
    void commit() throws IOException {
        if (!transaction.isEmpty()) {
            line.write("COMMIT\n" + transaction + receipt(true) + "\n\0");
            transaction = "";
            awaitReceipts(0);
        }
    }

    void subscribe(String ackMode) throws IOException {
        line.write("SUBSCRIBE\nid:0\n" + destination + "ack:" + ackMode + "\n" + receipt(true) + "\n\0");
        awaitReceipts(0);
    }

    /** Returns null if no message comes in that time. */
    @Nullable
    Frame receive(int millis) throws IOException {
        while (messages.isEmpty() && line.awaitFrame(millis)) {
            readFrame();
        }
        return messages.poll();
    }

    void acknowledge(Frame message, boolean withReceipt) throws IOException {
        line.write("ACK\nid:" + requireNonNull(message.headers().get("ack")) + "\n" + receipt(withReceipt) + "\n\0");
    }

    void awaitReceipts(int mostOutstanding) throws IOException {
        while (receiptsAsked - receiptsHeard > mostOutstanding) {
            readFrame();
        }
    }

    /** Returns once the broker has dealt with all earlier frames. */
    void disconnect() throws IOException {
        try (line) {
            awaitReceipts(0);
            line.write("DISCONNECT\n" + receipt(true) + "\n\0");
            awaitReceipts(0);
        }
    }

    private String receipt(boolean wanted) {
        return wanted ? "receipt:" + ++receiptsAsked + "\n" : "";
    }

    private void readFrame() throws IOException {
        Frame frame = line.read();
        switch (frame.first()) {
            case "MESSAGE" -> messages.add(frame);
            case "RECEIPT" -> receiptsHeard++;
            default -> throw new IOException("The broker sent " + frame);
        }
    }
}
