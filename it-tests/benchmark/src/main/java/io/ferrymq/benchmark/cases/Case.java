package io.ferrymq.benchmark.cases;

import io.ferrymq.benchmark.Column;
import io.ferrymq.benchmark.messages.Form;
import io.ferrymq.benchmark.wire.Variant;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Session;

/**
 * What a load does. As it comes, one producer sends persistent bytes messages of 1 KiB through a queue to one consumer
 * that calls {@code receive} in {@code DUPS_OK_ACKNOWLEDGE}. Its fields change only while it is being defined.
 */
public final class Case {
    private static final int FIRST_TRIAL_BYTES = 100 << 20;

    private final String name;
    Form form = Form.BYTES;
    int payloadBytes = form.payloadBytes;
    int producers = 1;
    int consumers = 1;
    int deliveryMode = DeliveryMode.PERSISTENT;
    int sessionMode = Session.DUPS_OK_ACKNOWLEDGE;
    long delayMillis;
    boolean startsWithBacklog;
    Route route = Route.QUEUE;
    Sending sending = Sending.BLOCKING;
    Receiving receiving = Receiving.RECEIVE;

    private Case(String name) {
        this.name = name;
    }

    public static Case persistent(String name) {
        return new Case(name);
    }

    /** Persistent, and each acknowledgement is awaited. */
    public static Case strict(String name) {
        return persistent(name).acknowledging(Session.AUTO_ACKNOWLEDGE);
    }

    /** Persistent, and both ends commit every 100. */
    public static Case transacted(String name) {
        return persistent(name).acknowledging(Session.SESSION_TRANSACTED);
    }

    public static Case nonPersistent(String name) {
        Case load = new Case(name);
        load.deliveryMode = DeliveryMode.NON_PERSISTENT;
        return load;
    }

    Case acknowledging(int mode) {
        sessionMode = mode;
        return this;
    }

    Case of(Form kind) {
        form = kind;
        return bytes(kind.payloadBytes);
    }

    public Case bytes(int count) {
        payloadBytes = count;
        return this;
    }

    /** That many producers, and as many consumers. */
    public Case pairs(int count) {
        producers = count;
        return consumers(count);
    }

    Case consumers(int count) {
        consumers = count;
        return this;
    }

    Case delayed(long millis) {
        delayMillis = millis;
        return this;
    }

    /** Half of the messages are in the queue before the clients start. */
    Case afterBacklog() {
        startsWithBacklog = true;
        return this;
    }

    Case via(Route way) {
        route = way;
        return this;
    }

    Case sending(Sending way) {
        sending = way;
        return this;
    }

    Case receiving(Receiving way) {
        receiving = way;
        return this;
    }

    Case throughContext() {
        return sending(Sending.CONTEXT).receiving(Receiving.CONTEXT);
    }

    public String name() {
        return name;
    }

    public int producers() {
        return producers;
    }

    /** ActiveMQ has no delivery delay, completion listener or shared subscription; untuned, it browses only a page. */
    boolean isOfferedBy(Variant variant) {
        if (variant == Variant.ACTIVEMQ && receiving == Receiving.BROWSER) {
            return false;
        }
        return variant.column != Column.ACTIVEMQ
                || (delayMillis == 0 && sending != Sending.ASYNCHRONOUS && route != Route.SHARED_SUBSCRIPTION);
    }

    /** The size of the first trial: enough to show the rate roughly, and soon over for the slowest provider. */
    int minMessages() {
        boolean waitsForEach = deliveryMode == DeliveryMode.PERSISTENT && sessionMode != Session.SESSION_TRANSACTED;
        return Math.min(waitsForEach ? 200 + 20 * producers : 5_000, FIRST_TRIAL_BYTES / payloadBytes);
    }
}
