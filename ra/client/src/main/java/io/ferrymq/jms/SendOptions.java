package io.ferrymq.jms;

import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.Envelope;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.UUID;

/** How a producer sends. Immutable, and checked when it is made. */
record SendOptions(int deliveryMode, int priority, long timeToLiveMillis, long deliveryDelayMillis) {
    static final SendOptions DEFAULTS = new SendOptions(
            Message.DEFAULT_DELIVERY_MODE,
            Message.DEFAULT_PRIORITY,
            Message.DEFAULT_TIME_TO_LIVE,
            Message.DEFAULT_DELIVERY_DELAY);

    SendOptions withDeliveryMode(int mode) throws JMSException {
        return with(mode, priority, timeToLiveMillis);
    }

    SendOptions withPriority(int newPriority) throws JMSException {
        return with(deliveryMode, newPriority, timeToLiveMillis);
    }

    SendOptions withTimeToLive(long millis) throws JMSException {
        return with(deliveryMode, priority, millis);
    }

    SendOptions withDeliveryDelay(long millis) throws JMSException {
        check(millis >= 0, "The delivery delay", millis, "zero or more");
        return new SendOptions(deliveryMode, priority, timeToLiveMillis, millis);
    }

    SendOptions with(int mode, int newPriority, long newTimeToLiveMillis) throws JMSException {
        boolean knownMode = mode == DeliveryMode.PERSISTENT || mode == DeliveryMode.NON_PERSISTENT;
        check(knownMode, "The delivery mode", mode, "PERSISTENT or NON_PERSISTENT");
        check(Envelope.isPriority(newPriority), "The priority", newPriority, "from 0 to 9");
        check(newTimeToLiveMillis >= 0, "The time to live", newTimeToLiveMillis, "zero, for no limit, or more");
        return new SendOptions(mode, newPriority, newTimeToLiveMillis, deliveryDelayMillis);
    }

    Envelope envelope(UUID id, long origin, Address destination, long now) {
        long expiration = timeToLiveMillis == 0 ? 0 : later(now, timeToLiveMillis);
        boolean persistent = deliveryMode == DeliveryMode.PERSISTENT;
        return new Envelope(
                id, origin, destination, persistent, priority, now, expiration, later(now, deliveryDelayMillis));
    }

    private static long later(long now, long millis) {
        return now + Math.min(millis, Long.MAX_VALUE - now);
    }

    private static void check(boolean sound, String what, long value, String allowed) throws JMSException {
        if (!sound) {
            throw new JMSException(what + " is " + value + ". It must be " + allowed + ".");
        }
    }
}
