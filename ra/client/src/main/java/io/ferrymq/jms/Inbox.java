package io.ferrymq.jms;

import io.ferrymq.jms.message.Acknowledger;
import io.ferrymq.jms.message.Messages;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.support.RationedLog;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The receiving half of a session: its consumers, and the hand-over of each message to the application. Thread-safe. */
final class Inbox {
    private static final RationedLog LOG = new RationedLog(Inbox.class);

    /** How a caller who finds no message will wait for one. */
    enum Wait {
        NOT,
        UNTIL_WOKEN,
        IN_PERSON
    }

    final Gate gate;

    private final Host host;
    private final Settlement settlement;
    private final Acknowledger acknowledger;
    private final List<FerryConsumer> consumers = new CopyOnWriteArrayList<>();
    private final Pump pump = new Pump(this::deliverToListeners);

    Inbox(FerryConnection connection, Settlement settlement, Completions completions, Acknowledger acknowledger) {
        this.settlement = settlement;
        this.acknowledger = acknowledger;
        host = connection.host();
        gate = new Gate(connection, completions::isAwaited);
    }

    void add(FerryConsumer consumer) {
        consumers.add(consumer);
    }

    void remove(FerryConsumer consumer) {
        consumers.remove(consumer);
        settlement.consumerClosed();
    }

    void startListening() {
        pump.start();
    }

    void wakeListeners() {
        pump.wake();
    }

    void wake() {
        consumers.forEach(FerryConsumer::wake);
    }

    void pause() {
        gate.betweenDeliveries(() -> consumers.forEach(FerryConsumer::stopWatching));
    }

    void close() {
        gate.betweenDeliveries(() -> consumers.forEach(FerryConsumer::close));
        pump.stopAndWait();
    }

    /** Closes the consumers that were still being made during {@link #close}. */
    void closeLatecomers() {
        if (!consumers.isEmpty()) {
            close();
        }
    }

    /** Takes the feed's next message, within the gate. If there is none and the caller will wait, it watches. */
    @Nullable
    Delivery poll(Feed feed, Wait wait) throws BrokerException {
        settlement.awaitLastAcknowledgement();
        Delivery delivery = wait == Wait.NOT ? feed.fetch() : feed.poll();
        if (delivery == null && wait == Wait.IN_PERSON) {
            feed.watchInPerson();
        } else if (delivery == null && wait == Wait.UNTIL_WOKEN) {
            feed.watch();
        }
        return delivery;
    }

    /** Hands a message to a caller of {@code receive}, in the form that the reading gives it. */
    <T> @Nullable T handOver(Delivery delivery, Reading<T> reading) throws JMSException, BrokerException {
        return settlement.handOver(delivery, open(delivery), reading);
    }

    void handOver(Delivery delivery, MessageListener listener) throws BrokerException {
        settlement.received(delivery.receipt());
        try {
            listener.onMessage(open(delivery));
        } catch (RuntimeException | Error e) {
            // A message that always fails comes back without end, so only its first failure is worth a warning.
            LOG.log(
                    delivery.count() == 1 ? Level.WARNING : Level.DEBUG,
                    () ->
                            "A message listener threw an exception. Mend the listener; a policy's maxDeliveryAttempts can send"
                                    + " a message that always fails to the dead-letter queue.",
                    e);
            delivery.receipt().noteFailure(e.toString());
            settlement.listenerThrew();
            return;
        }
        settlement.listenerReturned();
    }

    private Message open(Delivery delivery) {
        return Messages.received(
                delivery.message(), delivery.count(), host.channel().objectPolicy(), acknowledger);
    }

    /** Gives each listener one message, so that none starves. */
    private boolean deliverToListeners() throws JMSException {
        boolean delivered = false;
        for (FerryConsumer consumer : consumers) {
            delivered |= consumer.deliverToListener(consumers.size() == 1);
            // The thread is Ferry's own, so an interrupt that one call left set must not fall on the next.
            Thread.interrupted();
        }
        return delivered;
    }
}
