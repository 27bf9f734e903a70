package io.ferrymq.behaviour.http;

import static io.ferrymq.behaviour.fixture.Waits.awaitClock;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.behaviour.http.Web.assertRefused;
import static io.ferrymq.behaviour.http.Web.bodyOf;
import static io.ferrymq.behaviour.network.Rig.INVOICES;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static io.ferrymq.behaviour.network.Rig.PRICES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Beans;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.faults.ClusterProcesses;
import io.ferrymq.faults.FaultyProxy;
import io.ferrymq.faults.NodeProcess;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.protocol.admin.AdministeredLink;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BeanReport;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.message.Address;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class MonitoringTest {
    private static final Path RULES = Path.of("../../ra/server/src/main/prometheus/ferry-alerts.yml");
    private static final Path MANUAL = Path.of("../../docs/monitoring.md");
    private static final String OF_ORDERS = "{kind=\"queue\",name=\"orders\"}";

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void theValuesMatchAKnownLoad() throws Exception {
        long before = System.currentTimeMillis();
        Web web = startWithKnownLoad();

        eventually(() -> assertThat(scrape(web, ""))
                .containsEntry("ferry_backlog_in_total" + OF_ORDERS, 12.0)
                .containsEntry("ferry_backlog_out_total" + OF_ORDERS, 3.0)
                .containsEntry("ferry_backlog_expired_total" + OF_ORDERS, 1.0)
                .containsEntry("ferry_backlog_dead_lettered_total" + OF_ORDERS, 2.0)
                .containsEntry("ferry_backlog_messages" + OF_ORDERS, 6.0)
                .containsEntry("ferry_backlog_delayed_messages" + OF_ORDERS, 1.0)
                .containsEntry("ferry_backlog_in_flight_messages" + OF_ORDERS, 0.0)
                .containsEntry("ferry_backlog_consumers" + OF_ORDERS, 0.0)
                .containsEntry("ferry_backlog_paused" + OF_ORDERS, 1.0)
                .containsEntry("ferry_backlog_messages{kind=\"dead_letter_queue\",name=\"DLQ.orders\"}", 2.0)
                .containsEntry(
                        "ferry_backlog_in_flight_messages{client_id=\"desk\",kind=\"durable_subscription\",name=\"all\",topic=\"prices\"}",
                        1.0)
                .containsEntry("ferry_backlog_messages{kind=\"queue\",name=\"é \\\"a\\\" \\\\ {b}\"}", 1.0)
                .containsEntry(
                        "ferry_bean_handled_total{bean=\"com.example.OrderBean\",name=\"idle\",server=\"127.0.0.1\"}",
                        14.0)
                .containsEntry("ferry_messages", 6.0 + 2 + 1 + 1)
                .containsEntry("ferry_in_total", 12.0 + 2 + 1 + 1)
                .containsEntry("ferry_out_total", 3.0)
                .containsEntry("ferry_dead_letters", 2.0)
                .containsEntry("ferry_prepared_branches", 1.0)
                .containsEntry("ferry_health{verdict=\"failing\"}", 0.0));

        Map<String, Double> values = scrape(web, "");
        double elapsed = (System.currentTimeMillis() - before) / 1000.0;
        assertThat(values.get("ferry_backlog_oldest_age_seconds" + OF_ORDERS)).isBetween(0.001, elapsed);
        assertThat(values.get("ferry_oldest_prepared_branch_age_seconds")).isBetween(0.001, elapsed);
        assertThat(values.get("ferry_backlog_bytes" + OF_ORDERS)).isBetween(5_000.0, 6_000.0);
        assertThat(values.keySet()).as("series of a temporary queue").noneMatch(series -> series.contains("TEMP"));
        assertThat(scrape(web, "?backlogs=false").keySet())
                .contains("ferry_messages")
                .noneMatch(series -> series.startsWith("ferry_backlog_"));
    }

    @Test
    void theManualListsEveryMetricAndTheRulesUseNoOther(@TempDir Path folder) throws Exception {
        List<String> served = namesIn(bodyOf(startWithEveryMetric().get("/metrics")) + metricsOfANode(folder));

        assertThat(namesIn(Files.readString(RULES))).isNotEmpty().isSubsetOf(served);
        assertThat(namesIn(Files.readString(MANUAL))).containsExactlyInAnyOrderElementsOf(served);
    }

    @Test
    void manyQueuesAreEachThereOnceAndTravelCompressed() throws Exception {
        Web web = Web.start(rig);
        JMSContext context = rig.direct().context(JMSContext.SESSION_TRANSACTED);
        Texts.numbered(1500).forEach(name -> Texts.send(context, new FerryQueue(name), "a"));
        context.commit();

        HttpResponse<InputStream> response = web.send(
                web.request("/metrics").header("Accept-Encoding", "gzip"), HttpResponse.BodyHandlers.ofInputStream());

        try (InputStream body = new GZIPInputStream(response.body())) {
            assertThat(parse(new String(body.readAllBytes(), UTF_8)).keySet())
                    .filteredOn(series -> series.startsWith("ferry_backlog_messages{"))
                    .hasSize(1500);
        }
    }

    @Test
    void healthFailsWhileProducersAreRefused() throws Exception {
        Web web = Web.start(rig, "indexLimit=1MiB");
        assertThat(bodyOf(web.get("/health"))).isEqualTo("{\"verdict\":\"OK\",\"findings\":[]}");
        JMSContext context = rig.direct().context(JMSContext.SESSION_TRANSACTED);
        JMSProducer producer = context.createProducer().setDeliveryMode(DeliveryMode.NON_PERSISTENT);

        for (int batchSize : List.of(500, 20, 1)) {
            assertThatThrownBy(() -> {
                        for (int batch = 0; batch < 1000; batch++) {
                            Texts.send(producer, ORDERS, Texts.numbered(batchSize));
                            context.commit();
                        }
                    })
                    .hasMessageContaining("indexLimit");
        }

        assertRefused(web.get("/health"), 503, "indexLimit");
        assertThat(scrape(web, "")).containsEntry("ferry_health{verdict=\"failing\"}", 1.0);
    }

    @Test
    @EnabledIfSystemProperty(named = "promtool", matches = ".+", disabledReason = "It needs -Dpromtool=PROGRAM")
    void promtoolAcceptsTheMetricsAndTheRules(@TempDir Path folder) throws Exception {
        Files.copy(RULES, folder.resolve("ferry-alerts.yml"));
        try (InputStream cases = getClass().getResourceAsStream("ferry-alerts-test.yml")) {
            Files.copy(cases, folder.resolve("cases.yml"));
        }

        assertThat(promtool(folder, bodyOf(startWithEveryMetric().get("/metrics")), "check", "metrics"))
                .isEmpty();
        assertThat(promtool(folder, "", "check", "rules", "ferry-alerts.yml")).contains("SUCCESS");
        assertThat(promtool(folder, "", "test", "rules", "cases.yml")).contains("SUCCESS");
    }

    private Web startWithEveryMetric() throws Exception {
        FaultyProxy farEnd = rig.proxyTo(0);
        farEnd.refuse();
        return startWithKnownLoad(rig.config("bridge.hq.url = " + farEnd.url(), "bridge.hq.push = queue:reports"));
    }

    /** Of twelve orders, one expires, three are consumed, two fail, one is delayed and five wait. */
    private Web startWithKnownLoad(String... settings) throws Exception {
        Web web = Web.start(rig, settings);
        JMSContext context = rig.direct().context();
        context.createProducer().setTimeToLive(1).send(ORDERS, "expires");
        awaitClock(System.currentTimeMillis() + 1);
        Texts.send(context.createProducer(), ORDERS, Texts.numbered(10, 1000));
        context.createProducer().setDeliveryDelay(3_600_000).send(ORDERS, "delayed");
        try (JMSConsumer consumer = context.createConsumer(ORDERS)) {
            Texts.take(consumer, 3);
        }
        try (Link link = rig.link(rig.url())) {
            String failure = "java.lang.IllegalStateException: no stock";
            Beans.fail(link, Beans.strictFeed(link, "orders"), failure, failure);
        }
        connectAnIdleBean(7);
        connectAnIdleBean(7);
        web.call("/api/pause", BacklogId.queue("orders"), Boolean.class);

        JMSConsumer subscriber = rig.client(rig.url(), "clientId=desk")
                .context(JMSContext.CLIENT_ACKNOWLEDGE)
                .createDurableConsumer(PRICES, "all");
        Texts.send(context, PRICES, "unacknowledged");
        Texts.next(subscriber);
        Texts.send(context, new FerryQueue("é \"a\" \\ {b}"), "odd");
        context.createConsumer(context.createTemporaryQueue());
        TestXid xid = new TestXid("in doubt");
        rig.direct().branchThatSent(xid, INVOICES, "prepared").prepare(xid);
        return web;
    }

    private void connectAnIdleBean(int handled) throws BrokerException {
        AdministeredLink link = (AdministeredLink) rig.link(rig.url());
        Beans.strictFeed(link, "idle");
        link.reportBean(
                new BeanReport("com.example.OrderBean", BeanReport.State.RUNNING, 0, 16, handled, 0, 1, 2, "", 0));
        // A report awaits no reply, but the broker has it once a later call returns.
        link.checkDestination(Address.queue("idle"));
    }

    private static Map<String, Double> scrape(Web web, String query) {
        return parse(bodyOf(web.get("/metrics" + query)));
    }

    /** Fails if a series is there twice. */
    private static Map<String, Double> parse(String exposition) {
        return exposition
                .lines()
                .filter(line -> !line.startsWith("#"))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')),
                        line -> Double.valueOf(line.substring(line.lastIndexOf(' ')))));
    }

    private static List<String> namesIn(String text) {
        return Pattern.compile("ferry_[a-z_]+")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
    }

    private static String promtool(Path folder, String input, String... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(System.getProperty("promtool")));
        command.addAll(List.of(arguments));
        Process promtool = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        try (OutputStream in = promtool.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        String printed = new String(promtool.getInputStream().readAllBytes(), UTF_8);
        assertThat(promtool.waitFor()).as(printed).isZero();
        return printed;
    }

    private static String metricsOfANode(Path folder) throws Exception {
        try (ClusterProcesses cluster = ClusterProcesses.onLoopback(folder)) {
            NodeProcess node = cluster.nodes().get(0);
            node.process().start();
            return bodyOf(Web.of(node).get("/metrics"));
        }
    }
}
