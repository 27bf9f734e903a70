package io.ferrymq.benchmark.cases;

import static io.ferrymq.benchmark.cases.Case.nonPersistent;
import static io.ferrymq.benchmark.cases.Case.persistent;
import static io.ferrymq.benchmark.cases.Case.strict;
import static io.ferrymq.benchmark.cases.Case.transacted;

import io.ferrymq.benchmark.messages.Form;
import io.ferrymq.benchmark.peers.Link;
import jakarta.jms.Session;
import java.util.List;
import java.util.Set;

/** Each feature over TCP, and a choice of them through the other links. */
final class WideCases {
    private static final int KIB = 1024;
    private static final int MIB = KIB * KIB;

    private static final List<Case> ALL = List.of(
            nonPersistent("bytes-0").of(Form.EMPTY),
            transacted("bytes-100").bytes(100),
            transacted("bytes-1k"),
            nonPersistent("bytes-16k").bytes(16 * KIB),
            persistent("bytes-128k").bytes(128 * KIB),
            persistent("bytes-1m").bytes(MIB),
            persistent("bytes-10m").bytes(10 * MIB),
            nonPersistent("text").of(Form.TEXT),
            nonPersistent("text-cyrillic").of(Form.CYRILLIC_TEXT),
            nonPersistent("map").of(Form.MAP),
            nonPersistent("stream").of(Form.STREAM),
            nonPersistent("object").of(Form.OBJECT),
            nonPersistent("properties").of(Form.PROPERTIES),
            strict("sessions-1"),
            strict("sessions-4").pairs(4),
            strict("sessions-64").pairs(64),
            strict("sessions-256").pairs(256),
            nonPersistent("queues-100").via(Route.QUEUES).consumers(100),
            transacted("durable-4").via(Route.DURABLE_SUBSCRIPTIONS).consumers(4),
            strict("shared-durable-4").via(Route.SHARED_SUBSCRIPTION).pairs(4),
            nonPersistent("wildcards-10").via(Route.WILDCARDS).consumers(10),
            nonPersistent("selector-range")
                    .of(Form.LABELLED)
                    .via(Route.RANGE_SELECTORS)
                    .consumers(Form.SHARES),
            nonPersistent("selector-like")
                    .of(Form.LABELLED)
                    .via(Route.LIKE_SELECTORS)
                    .consumers(Form.SHARES),
            transacted("priorities").of(Form.PRIORITIZED),
            transacted("delays").delayed(10),
            nonPersistent("groups").of(Form.GROUPED).consumers(8),
            transacted("browse").receiving(Receiving.BROWSER),
            transacted("backlog").afterBacklog().pairs(2),
            persistent("connection-each").sending(Sending.NEW_CONNECTION),
            nonPersistent("listener").receiving(Receiving.LISTENER),
            strict("listener-16").receiving(Receiving.LISTENER).pairs(16),
            persistent("client-acknowledge")
                    .acknowledging(Session.CLIENT_ACKNOWLEDGE)
                    .pairs(4),
            persistent("async-send").sending(Sending.ASYNCHRONOUS),
            nonPersistent("context-text").of(Form.TEXT).throughContext(),
            strict("context-strict").throughContext(),
            transacted("context-transacted").throughContext());

    private static final Set<String> OVER_TLS =
            Set.of("bytes-0", "bytes-1k", "bytes-1m", "text", "sessions-1", "sessions-64", "connection-each");

    private static final Set<String> EMBEDDED = Set.of(
            "bytes-0",
            "bytes-1k",
            "bytes-1m",
            "text",
            "map",
            "object",
            "properties",
            "sessions-1",
            "sessions-64",
            "durable-4",
            "selector-like",
            "browse",
            "connection-each",
            "listener",
            "async-send",
            "context-text");

    private WideCases() {}

    static List<Case> through(Link link) {
        return switch (link) {
            case TCP -> ALL;
            case TLS -> named(OVER_TLS);
            case EMBEDDED -> named(EMBEDDED);
        };
    }

    private static List<Case> named(Set<String> names) {
        return ALL.stream().filter(load -> names.contains(load.name())).toList();
    }
}
