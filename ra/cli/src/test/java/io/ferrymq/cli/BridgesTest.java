package io.ferrymq.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ferrymq.protocol.admin.RouteInfo;
import io.ferrymq.server.RemovedRoutes;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Test;

class BridgesTest extends CommandTest {
    @Test
    void routesAreListedWithTheirBacklogsAndWhyTheyAreDown() throws Exception {
        assertThat(ferry.run("bridges").err).contains("There are no bridges.");
        assertThat(ferry.run("status").out()).doesNotContain("Bridges");
        String url;
        try (Shell hq = new Shell(home.resolve("hq")).start()) {
            url = hq.url();
            ferry.restartWith(
                    "bridge.hq.url = " + url,
                    "bridge.hq.push = queue:orders -> north.orders where JMSPriority > 1",
                    "bridge.hq.pull = topic:prices.#");
            ferry.fill("orders", "a", "b");

            String start = "hq " + Pattern.quote(url);
            eventually(() -> assertThat(ferry.run("bridges").rows())
                    .satisfiesExactly(
                            row -> assertThat(row).isEqualTo("BRIDGE FAR-END ROUTE STATE SINCE WAITING FORWARDED"),
                            row -> assertThat(row)
                                    .matches(start
                                            + " push queue:orders -> north.orders where JMSPriority > 1 up \\S+ 0 2"),
                            row -> assertThat(row).matches(start + " pull topic:prices.# up \\S+ - 0")));
        }
        ferry.fill("orders", "c");
        ferry.run("pause", "orders").assertSaid("orders");

        eventually(() -> assertThat(ferry.run("status").rows()).contains("Health warning", "Bridges 2 routes, 2 down"));
        assertThat(ferry.run("bridges").rows().get(1)).matches(".* down,paused \\S+ 1 2");
        assertThat(ferry.run("bridges").err).startsWith("hq: ").contains(url.substring(url.lastIndexOf(':')));
        RouteInfo push = ferry.run("bridges", "--json").json(RouteInfo[].class)[0];
        assertThat(push.state()).isEqualTo(RouteInfo.State.DOWN);
        assertThat(push.backlog().depth()).isOne();
    }

    @Test
    void aStartNamesTheSubscriptionOfEachRemovedPushAndHowToDeleteIt() throws Exception {
        Logger log = Logger.getLogger(RemovedRoutes.class.getName());
        List<String> warnings = new CopyOnWriteArrayList<>();
        log.setFilter(line -> warnings.add(line.getMessage()));
        try (Shell hq = new Shell(home.resolve("hq")).start()) {
            String url = "bridge.hq.url = " + hq.url();
            ferry.restartWith(url, "bridge.hq.push = topic:prices.#, topic:news", "bridge.hq.pull = topic:offers");
            eventually(() -> hq.run("subscriptions").assertSaid("offers"));

            ferry.restartWith(url, "bridge.hq.push = topic:news");
            assertThat(warnings).singleElement().asString().endsWith("ferry delete bridge.hq --clientId 'prices.#'");
            ferry.run("delete", "bridge.hq", "--clientId", "prices.#", "--yes").assertSaid("Deleted");

            warnings.clear();
            ferry.restartWith("# No bridge is left.");
            hq.restartWith("# Another broker's pull is not this one's to judge.");
            assertThat(warnings).singleElement().asString().endsWith("--clientId 'news'");
        } finally {
            log.setFilter(null);
        }
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(assertion);
    }
}
