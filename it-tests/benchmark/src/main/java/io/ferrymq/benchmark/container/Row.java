package io.ferrymq.benchmark.container;

import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.container.beans.BatchDrainBean;
import io.ferrymq.benchmark.container.beans.BeanManagedDrainBean;
import io.ferrymq.benchmark.container.beans.ContextRelayBean;
import io.ferrymq.benchmark.container.beans.ContextSenderBean;
import io.ferrymq.benchmark.container.beans.DatabaseBean;
import io.ferrymq.benchmark.container.beans.DrainBean;
import io.ferrymq.benchmark.container.beans.SessionRelayBean;
import io.ferrymq.benchmark.container.beans.SessionSenderBean;
import java.util.List;

/**
 * A row of the table: what is done, by which bean, and the multiple of the best peer that Ferry should reach.
 *
 * @param concurrency the number of sessions, or of threads that call the bean
 */
record Row(String name, Api api, Work work, Class<?> bean, int concurrency, double target) {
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

    static final List<Row> ALL = List.of(
            new Row("mdb-drain", Api.NONE, Work.DRAIN, DrainBean.class, 16, 4),
            new Row("mdb-drain-1", Api.NONE, Work.DRAIN, DrainBean.class, 1, 2.5),
            new Row("mdb-batch-1", Api.BATCH, Work.DRAIN, BatchDrainBean.class, 1, 20),
            new Row("mdb-relay", Api.CONTEXT, Work.RELAY, ContextRelayBean.class, 16, 4),
            new Row("mdb-relay", Api.SESSION, Work.RELAY, SessionRelayBean.class, 16, 4),
            new Row("mdb-xa-db", Api.NONE, Work.INSERT, DatabaseBean.class, 16, 2),
            new Row("ejb-send", Api.CONTEXT, Work.SEND, ContextSenderBean.class, 16, 2),
            new Row("ejb-send", Api.SESSION, Work.SEND, SessionSenderBean.class, 16, 2),
            new Row("mdb-bmt-nonpersistent", Api.NONE, Work.DRAIN_NON_PERSISTENT, BeanManagedDrainBean.class, 16, 3));

    static List<Row> chosen(Options options) {
        return options.chosen("rows", ALL, Row::name);
    }

    static Row labelled(String label) {
        return ALL.stream().filter(row -> row.label().equals(label)).findFirst().orElseThrow();
    }

    boolean doesTheSameAs(Row other) {
        return work == other.work && concurrency == other.concurrency;
    }

    String label() {
        return switch (api) {
            case NONE, BATCH -> name;
            case CONTEXT -> name + ", JMSContext";
            case SESSION -> name + ", Session";
        };
    }
}
