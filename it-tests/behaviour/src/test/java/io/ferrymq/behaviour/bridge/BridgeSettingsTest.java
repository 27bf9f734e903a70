package io.ferrymq.behaviour.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.ferrymq.behaviour.fixture.TestBroker;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.jms.destination.FerryTopic;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.RouteInfo;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.settings.SettingException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A bridge's lines in the broker's file. Their far end takes connections, and never answers. */
class BridgeSettingsTest {
    @RegisterExtension
    final TestBroker broker = new TestBroker();

    private final ServerSocket silent = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final String url = "ferry://127.0.0.1:" + silent.getLocalPort();

    BridgeSettingsTest() throws IOException {}

    /** Stops the broker first, which must not wait for an answer. */
    @AfterEach
    void closeTheFarEnd() throws Exception {
        try (silent) {
            broker.restart();
        }
    }

    @Test
    void routesAreReadAsPeopleWriteThem() throws Exception {
        broker.writePolicies(
                "\uFEFFBridge.HQ.URL = " + url + " \r",
                "bridge.hq.push = Queue: orders->queue:north.orders WHERE region IN ('n', 'a,(b''s'), \\\r",
                "    topic:prices.#, topic:news -> hq.news \\",
                "    where kind = 'local', ",
                "bridge.hq.pull = queue:orders,topic:prices.#",
                "bridge.unused.url =");

        assertThat(broker.administration().bridges())
                .allMatch(route -> route.bridge().equals("hq") && route.farEnd().equals(url))
                .extracting(RouteInfo::direction, RouteInfo::source, RouteInfo::target, RouteInfo::selector)
                .containsExactly(
                        tuple(
                                "push",
                                Address.queue("orders"),
                                Address.queue("north.orders"),
                                "region IN ('n', 'a,(b''s')"),
                        tuple("push", Address.topic("prices.#"), Address.topic("prices.#"), ""),
                        tuple("push", Address.topic("news"), Address.topic("hq.news"), "kind = 'local'"),
                        tuple("pull", Address.queue("orders"), Address.queue("orders"), ""),
                        tuple("pull", Address.topic("prices.#"), Address.topic("prices.#"), ""));
    }

    /** An ampersand separates lines, and each gets {@code bridge.} before it. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            hq.push = queue:a | bridge.hq has no far end | bridge.hq.url
            hq.url = FAR | bridge.hq forwards nothing | bridge.hq.push
            hq.ulr = FAR & hq.push = queue:a | 'bridge.hq.ulr' is no setting | url
            hq = FAR | 'bridge.hq' is no setting | bridge.NAME.SETTING
            hq.url = FAR & hq.jndi.token = SECRET & hq.push = queue:a | 'bridge.hq.jndi.token' is no setting | password, push, pull
            hq.url = FAR?pasword=x & hq.push = queue:a | bridge.hq.url | password
            hq.url = //me:SECRET@far?password=SECRET & hq.push = queue:a | bridge.hq.url | ferry://
            hq.url = FAR & hq.push = queue:a & hq.push = queue:b | 'bridge.hq.push' is in | twice
            hq.url = FAR & hq.push = queue:a & HQ.Push = queue:b | 'bridge.hq.push' | letter cases
            hq.url = tcp://127.0.0.1:1 & hq.push = queue:a | bridge.hq.url must be ferry:// | connectionFactory
            hq.url = FAR & hq.push = orders | bridge.hq.push has 'orders' | queue:NAME
            hq.url = FAR & hq.push = queue:a queue:b | 'queue:a queue:b' | commas
            hq.url = FAR & hq.push = queue:a;queue:b | 'queue:a;queue:b' | commas
            hq.url = FAR & hq.pull = queue:a -> topic:a | bridge.hq.pull | a queue is forwarded to a queue
            hq.url = FAR & hq.push = queue:a.# | 'queue:a.#' | wildcards are for topics
            hq.url = FAR & hq.push = topic:a.> | 'topic:a.>' | # for any number
            hq.url = FAR & hq.push = topic:a.* -> b | 'topic:a.* -> b' | keeps its own topic
            hq.url = FAR & hq.push = queue:a where b = | bridge.hq.push | Invalid selector at position 4
            hq.url = FAR & hq.push = queue:a, queue:a -> b | 'queue:a' in bridge.hq.push | twice
            hq.url = FAR & hq.push = topic:a.*, topic:*.b | 'topic:a.*' in bridge.hq.push and 'topic:*.b' | arrive twice
            hq.url = FAR & hq.push = queue:a & hq.pull = queue:a | bridge.hq.push and 'queue:a' in bridge.hq.pull | circle
            hq.url = FAR & hq.push = queue:a -> b, queue:c -> d & hq.pull = queue:b -> c, queue:d -> a | 'queue:d' | circle
            in.url = FAR & in.pull = queue:a & out.url = FAR?heartbeat=99 & out.push = queue:a | bridge.out.push | circle
            a.url = FAR & a.push = queue:q & b.url = ferry://localhost:1 & b.push = queue:q | bridge.b.push | only some
            """)
    void aMistakeStopsTheStartAndIsNamed(String lines, String mistake, String allowed) throws Exception {
        broker.writePolicies(lines.replace(" & ", "\n")
                .replace("FAR", url)
                .lines()
                .map(line -> "bridge." + line)
                .collect(Collectors.joining("\n")));

        assertThatThrownBy(broker::link)
                .isInstanceOf(SettingException.class)
                .message()
                .contains("ferry.properties", mistake)
                .containsIgnoringCase(allowed)
                .doesNotContain("SECRET");
    }

    @Test
    void aReloadChecksTheBridgesAndLeavesThemAsTheyAre() throws Exception {
        writePush("queue:orders");
        broker.administration();

        writePush("invoices");
        assertThatThrownBy(broker.administration()::reloadPolicies).hasMessageContaining("bridge.hq.push");
        writePush("queue:invoices");
        broker.administration().reloadPolicies();

        assertThat(broker.administration().bridges())
                .extracting(RouteInfo::source)
                .containsExactly(Address.queue("orders"));
    }

    @Test
    void aNewSelectorIsRefusedWhileItWouldDropATopicsMessages() throws Exception {
        writePush("topic:prices");
        Texts.send(broker.context(), new FerryTopic("prices"), "kept");
        broker.restart();

        writePush("topic:prices where price > 1");
        assertThatThrownBy(broker::link).hasMessageContainingAll("'topic:prices'", "a new selector: 1", "no selector");

        writePush("topic:prices");
        BacklogId kept = broker.administration().bridges().get(0).backlog().id();
        assertThat(broker.administration()
                        .run(Job.purge(Selection.of(kept)), progress -> {})
                        .changed())
                .isOne();
        broker.restart();
        writePush("topic:prices where price > 1");
        assertThat(broker.administration().backlog(kept).selector()).isEqualTo("price > 1");
    }

    @Test
    void soIsOneThatDiffersOnlyBeyondWhatListingsShow() throws Exception {
        String regions = "topic:prices where region IS NULL OR region IN (" + "'north', ".repeat(200);
        writePush(regions + "'south')");
        Texts.send(broker.context(), new FerryTopic("prices"), "kept");
        broker.restart();

        writePush(regions + "'south', 'west')");

        assertThatThrownBy(broker::link).hasMessageContaining("a new selector: 1");
    }

    private void writePush(String routes) throws IOException {
        broker.writePolicies("bridge.hq.url = " + url, "bridge.hq.push = " + routes);
    }
}
