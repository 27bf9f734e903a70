package io.ferrymq.jms;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.message.EncodedMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import org.jspecify.annotations.Nullable;

/**
 * Outside a transaction, acknowledges a message when {@code receive} or its listener returns; lazily in
 * {@code DUPS_OK_ACKNOWLEDGE}. The monitor guards it.
 */
sealed class AutomaticSettlement extends Settlement permits XaSettlement {
    /**
     * A group's message that {@code receive} has returned. Its acknowledgement would let another consumer start on the
     * group's next, so that waits until the application is back for more or closes a consumer.
     */
    private @Nullable Receipt inHand;

    private Confirmation lastAcknowledgement = Confirmation.DONE;

    AutomaticSettlement(Host host, SessionMode mode) {
        super(host, mode);
    }

    @Override
    boolean mayBeAutomatic() {
        return true;
    }

    @Override
    void awaitLastAcknowledgement() throws BrokerException {
        Confirmation confirmation;
        synchronized (this) {
            acknowledgeWhatIsInHand();
            confirmation = lastAcknowledgement;
            lastAcknowledgement = Confirmation.DONE;
        }
        confirmation.await();
    }

    /** A message that cannot be read goes back as if it had not been seen. */
    @Override
    <T> @Nullable T handOver(Delivery delivery, Message message, Reading<T> reading)
            throws JMSException, BrokerException {
        if (transaction() != null) {
            return super.handOver(delivery, message, reading);
        }
        T result;
        try {
            result = reading.of(message);
        } catch (JMSException | RuntimeException e) {
            link().putBack(delivery.receipt());
            throw e;
        }
        acknowledgeOrKeepInHand(delivery);
        return result;
    }

    @Override
    synchronized void listenerReturned() throws BrokerException {
        for (Receipt receipt : takeUnacknowledged()) {
            beginAcknowledging(receipt);
        }
    }

    /** Its message comes again at once. */
    @Override
    void listenerThrew() throws BrokerException {
        giveBackUnacknowledged();
    }

    @Override
    void consumerClosed() {
        Quietly.run(this::acknowledgeWhatIsInHand);
    }

    @Override
    void close() {
        super.close();
        Quietly.run(this::awaitLastAcknowledgement);
    }

    /** Concerns this message alone: the caller may be a listener, whose own can still fail. */
    private synchronized void acknowledgeOrKeepInHand(Delivery delivery) throws BrokerException {
        if (delivery.message().group() == EncodedMessage.NO_GROUP) {
            beginAcknowledging(delivery.receipt());
        } else {
            inHand = delivery.receipt();
        }
    }

    private synchronized void acknowledgeWhatIsInHand() throws BrokerException {
        Receipt receipt = inHand;
        inHand = null;
        if (receipt != null) {
            beginAcknowledging(receipt);
        }
    }

    private void beginAcknowledging(Receipt receipt) throws BrokerException {
        lastAcknowledgement = link().acknowledge(receipt, mode == SessionMode.DUPS_OK);
    }
}
