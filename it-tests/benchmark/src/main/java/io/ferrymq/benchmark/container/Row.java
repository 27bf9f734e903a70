package io.ferrymq.benchmark.container;

import io.ferrymq.benchmark.container.beans.DrainBean;
import io.ferrymq.benchmark.messages.Form;
import java.util.Optional;

/**
 * A row of the table: what is done, by which bean, and the multiple of the best peer that Ferry should reach.
 *
 * @param concurrency the number of sessions, or of threads that call the bean
 */
record Row(
        String name, Api api, Work work, Class<?> bean, int concurrency, double target, Form form, int payloadBytes) {
    enum Work {
        DRAIN,
        DRAIN_NON_PERSISTENT,
        RELAY,
        INSERT,
        SEND
    }

    /** What the bean uses beyond {@code onMessage}. */
    enum Api {
        NONE,
        BATCH,
        CONTEXT,
        SESSION
    }

    /** With bytes messages of 1 KiB. */
    Row(String name, Api api, Work work, Class<?> bean, int concurrency, double target) {
        this(name, api, work, bean, concurrency, target, Form.BYTES, Form.BYTES.payloadBytes);
    }

    /** A bean that only receives, where Ferry should be no slower than a peer. */
    static Row drain(String name, int sessions) {
        return new Row(name, Api.NONE, Work.DRAIN, DrainBean.class, sessions, 1);
    }

    Row of(Form kind) {
        return new Row(name, api, work, bean, concurrency, target, kind, kind.payloadBytes);
    }

    Row bytes(int count) {
        return new Row(name, api, work, bean, concurrency, target, form, count);
    }

    Row withTarget(double multiple) {
        return new Row(name, api, work, bean, concurrency, multiple, form, payloadBytes);
    }

    /** Labelled messages go through a selector that all of them pass. */
    Optional<String> selector() {
        return form == Form.LABELLED
                ? Optional.of("price >= 0 AND price < 1000 AND code LIKE 'region-%'")
                : Optional.empty();
    }

    boolean doesTheSameAs(Row other) {
        return work == other.work
                && concurrency == other.concurrency
                && form == other.form
                && payloadBytes == other.payloadBytes;
    }

    String label() {
        return switch (api) {
            case NONE, BATCH -> name;
            case CONTEXT -> name + ", JMSContext";
            case SESSION -> name + ", Session";
        };
    }
}
