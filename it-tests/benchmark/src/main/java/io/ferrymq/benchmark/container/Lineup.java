package io.ferrymq.benchmark.container;

import static io.ferrymq.benchmark.container.Variant.ACTIVEMQ;
import static io.ferrymq.benchmark.container.Variant.ACTIVEMQ_TUNED;
import static io.ferrymq.benchmark.container.Variant.ARTEMIS;
import static io.ferrymq.benchmark.container.Variant.ARTEMIS_TUNED;
import static io.ferrymq.benchmark.container.Variant.DISK;
import static io.ferrymq.benchmark.container.Variant.FERRY;
import static io.ferrymq.benchmark.container.Variant.OPENMQ;

import io.ferrymq.benchmark.Labelled;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.container.Row.Api;
import io.ferrymq.benchmark.container.Row.Work;
import io.ferrymq.benchmark.container.beans.BatchDrainBean;
import io.ferrymq.benchmark.container.beans.BeanManagedDrainBean;
import io.ferrymq.benchmark.container.beans.ContextRelayBean;
import io.ferrymq.benchmark.container.beans.ContextSenderBean;
import io.ferrymq.benchmark.container.beans.DatabaseBean;
import io.ferrymq.benchmark.container.beans.DrainBean;
import io.ferrymq.benchmark.container.beans.SessionRelayBean;
import io.ferrymq.benchmark.container.beans.SessionSenderBean;
import io.ferrymq.benchmark.messages.Form;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The rows of each suite that runs in an application server. */
enum Lineup implements Labelled {
    CONTAINER,
    WIDE_PAYARA,
    WIDE_WILDFLY,
    SLOW_DISK_PAYARA;

    /** The option that tells a child JVM its lineup. */
    static final String OPTION = "lineup";

    private static final List<Row> CORE = List.of(
            new Row("mdb-drain", Api.NONE, Work.DRAIN, DrainBean.class, 16, 4),
            new Row("mdb-drain-1", Api.NONE, Work.DRAIN, DrainBean.class, 1, 2.5),
            new Row("mdb-batch-1", Api.BATCH, Work.DRAIN, BatchDrainBean.class, 1, 20),
            new Row("mdb-relay", Api.CONTEXT, Work.RELAY, ContextRelayBean.class, 16, 4),
            new Row("mdb-relay", Api.SESSION, Work.RELAY, SessionRelayBean.class, 16, 4),
            new Row("mdb-xa-db", Api.NONE, Work.INSERT, DatabaseBean.class, 16, 2),
            new Row("ejb-send", Api.CONTEXT, Work.SEND, ContextSenderBean.class, 16, 2),
            new Row("ejb-send", Api.SESSION, Work.SEND, SessionSenderBean.class, 16, 2),
            new Row("mdb-bmt-nonpersistent", Api.NONE, Work.DRAIN_NON_PERSISTENT, BeanManagedDrainBean.class, 16, 3));

    private static final List<Row> FEATURES = List.of(
            Row.drain("mdb-bytes-0", 16).of(Form.EMPTY),
            Row.drain("mdb-bytes-128k", 16).bytes(128 << 10),
            Row.drain("mdb-text", 16).of(Form.TEXT),
            Row.drain("mdb-map", 16).of(Form.MAP),
            Row.drain("mdb-properties", 16).of(Form.PROPERTIES),
            Row.drain("mdb-selector", 16).of(Form.LABELLED),
            Row.drain("mdb-priorities", 16).of(Form.PRIORITIZED),
            Row.drain("mdb-groups", 16).of(Form.GROUPED),
            Row.drain("mdb-sessions-64", 64));

    private static final Set<String> IN_WILDFLY = Set.of(
            "mdb-drain",
            "mdb-drain-1",
            "mdb-relay, JMSContext",
            "ejb-send, JMSContext",
            "mdb-bmt-nonpersistent",
            "mdb-map",
            "mdb-selector");

    private static final List<Row> DURABLE = List.of(
            Row.drain("mdb-drain-1", 1),
            Row.drain("mdb-drain-4", 4),
            Row.drain("mdb-drain-16", 16),
            Row.drain("mdb-drain-64", 64),
            new Row("mdb-relay", Api.SESSION, Work.RELAY, SessionRelayBean.class, 16, 1));

    static Lineup of(Options options) {
        return Labelled.find(Lineup.class, options.required(OPTION));
    }

    List<Row> rows() {
        return switch (this) {
            case CONTAINER -> CORE;
            case WIDE_PAYARA -> FEATURES;
            case WIDE_WILDFLY ->
                Stream.concat(CORE.stream(), FEATURES.stream())
                        .filter(row -> IN_WILDFLY.contains(row.label()))
                        .map(row -> row.withTarget(1))
                        .toList();
            case SLOW_DISK_PAYARA -> DURABLE;
        };
    }

    List<Row> chosen(Options options) {
        return options.chosen("rows", rows(), Row::name);
    }

    Row labelled(String label) {
        return rows().stream()
                .filter(row -> row.label().equals(label))
                .findFirst()
                .orElseThrow();
    }

    String family() {
        return switch (this) {
            case CONTAINER -> label();
            case WIDE_PAYARA, WIDE_WILDFLY -> "wide";
            case SLOW_DISK_PAYARA -> "slow-disk";
        };
    }

    List<Variant> variants() {
        return switch (this) {
            case CONTAINER -> List.of(Variant.values());
            case WIDE_WILDFLY -> List.of(FERRY, ARTEMIS, ARTEMIS_TUNED);
            case WIDE_PAYARA -> List.of(FERRY, ARTEMIS, ARTEMIS_TUNED, ACTIVEMQ, ACTIVEMQ_TUNED, OPENMQ);
            case SLOW_DISK_PAYARA -> List.of(DISK, FERRY, ARTEMIS, ARTEMIS_TUNED, ACTIVEMQ, ACTIVEMQ_TUNED, OPENMQ);
        };
    }

    /** To save time, the later suites run each peer's weaker variant only if it is named. */
    boolean runsUnasked(Variant variant) {
        return switch (this) {
            case CONTAINER -> true;
            case WIDE_PAYARA -> variant != ARTEMIS_TUNED && variant != ACTIVEMQ;
            case WIDE_WILDFLY, SLOW_DISK_PAYARA -> variant != ARTEMIS && variant != ACTIVEMQ;
        };
    }

    Duration measuringTime(Options options) {
        return this == CONTAINER ? options.measuringTime() : options.briefMeasuringTime();
    }
}
