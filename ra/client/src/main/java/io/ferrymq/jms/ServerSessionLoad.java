package io.ferrymq.jms;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.protocol.link.Receipt;
import jakarta.jms.JMSException;
import jakarta.jms.MessageListener;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** The messages that a {@link FerryConnectionConsumer} has given a session, for its {@code run}. Thread-safe. */
final class ServerSessionLoad {
    private final Host host;
    private final Inbox inbox;
    private final Settlement settlement;
    private final Deque<Delivery> deliveries = new ConcurrentLinkedDeque<>();
    private volatile boolean stopped;

    volatile @Nullable MessageListener listener;

    ServerSessionLoad(Host host, Inbox inbox, Settlement settlement) {
        this.host = host;
        this.inbox = inbox;
        this.settlement = settlement;
    }

    void add(Delivery delivery) {
        deliveries.add(delivery);
    }

    /** Delivers until the load is empty, the connection stops or the session closes, and gives back whatever is left. */
    void run() throws JMSException {
        try {
            Delivery delivered;
            do {
                delivered = inbox.gate.deliver(this::deliverNext);
            } while (delivered != null);
        } finally {
            giveBack();
        }
    }

    /** Lets no further delivery begin. */
    void stop() {
        stopped = true;
    }

    void giveBack() {
        for (Delivery left = deliveries.poll(); left != null; left = deliveries.poll()) {
            Receipt receipt = left.receipt();
            Quietly.run(() -> host.channel().link().putBack(receipt));
        }
    }

    private @Nullable Delivery deliverNext() throws JMSException, BrokerException {
        if (stopped) {
            return null;
        }
        MessageListener current = listener;
        if (current == null) {
            throw Errors.illegalState("The session has no message listener to run.");
        }
        settlement.awaitLastAcknowledgement();
        Delivery delivery = deliveries.poll();
        if (delivery != null) {
            inbox.handOver(delivery, current);
        }
        return delivery;
    }
}
