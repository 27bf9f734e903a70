package io.ferrymq.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.protocol.admin.AdministeredLink;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.BeanReport;
import io.ferrymq.protocol.admin.Overview;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import jakarta.jms.JMSContext;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class LookingTest extends CommandTest {
    @Test
    void statusAndQueuesShowAKnownLoad() {
        ferry.fill("orders", "a", "b", "c");
        ferry.fill("invoices", "d");
        ferry.run("send", "invoices", "--delay", "1h").assertSaid("Sent");
        ferry.run("receive", "orders", "--count", "2").assertSaid("a");

        assertThat(ferry.run("status").rows())
                .contains("Broker " + ferry.url(), "Health ok", "Destinations 2 queues, 0 subscriptions, 0 paused")
                .anyMatch(row -> row.matches("Messages 3 .* 0 in flight and 1 delayed"))
                .anyMatch(row -> row.startsWith("Since the start 5 in, 2 out"));
        assertThat(ferry.run("status", "--json").json(Overview.class).depth()).isEqualTo(3);
        assertThat(ferry.run("queues").rows())
                .satisfiesExactly(
                        row -> assertThat(row).startsWith("QUEUE DEPTH IN-FLIGHT DELAYED"),
                        row -> assertThat(row).startsWith("invoices 2 0 1"),
                        row -> assertThat(row).startsWith("orders 1 0 0"));
        assertThat(ferry.run("show", "orders").rows()).contains("Name queue 'orders'", "Dead letters 0 in DLQ.orders");
        ferry.run("show", "ordres").assertFailed(NOT_FOUND, "no queue 'ordres'");
    }

    @Test
    void aListGoesBeyondOnePageAndIsSortedAsAWhole() {
        try (JMSContext context = ferry.factory().createContext(JMSContext.SESSION_TRANSACTED)) {
            for (int i = 0; i <= 1100; i++) {
                context.createProducer().send(context.createQueue("q%04d".formatted(i)), "a");
            }
            context.commit();
        }
        ferry.fill("q1099", "b");

        assertThat(ferry.run("queues", "--json").json(BacklogInfo[].class)).hasSize(1101);
        assertThat(ferry.run("queues", "--sort", "depth", "--limit", "2", "--json")
                        .json(BacklogInfo[].class))
                .extracting(queue -> queue.id().name())
                .containsExactly("q1099", "q0000");
        assertThat(ferry.run("queues", "Q110").rows()).hasSize(2);
        assertThat(ferry.run("queues", "none", "--json").out().strip()).isEqualTo("[]");
        assertThat(ferry.run("queues", "none").err).contains("There are no queues with 'none'");
    }

    @Test
    void topicsSubscriptionsAndConnectionsAreListed() {
        JMSContext shop = ferry.application();
        shop.setClientID("shop");
        shop.createDurableConsumer(shop.createTopic("prices.#"), "audit", "n > 0", false)
                .close();
        ferry.run("send", "prices.IBM", "--topic", "-p", "n:int=1", "--text", "12")
                .assertSaid("Sent");

        assertThat(ferry.run("topics").rows()).contains("prices.# 1 0 1");
        assertThat(ferry.run("subscriptions").rows().get(1)).startsWith("audit shop durable prices.# 1 ");
        assertThat(ferry.run("show", "audit", "--clientId", "shop").rows())
                .contains("Selector n > 0", "Topic prices.#");
        ferry.run("browse", "audit", "--clientId", "shop").assertSaid("text  12");
        ferry.run("show", "audit", "--subscription").assertFailed(NOT_FOUND, "client IDs");
        assertThat(ferry.run("connections", "shop").rows())
                .hasSize(2)
                .last()
                .asString()
                .contains("127.0.0.1:", " shop ");
    }

    @Test
    void aBeanIsListedAsItsAdapterReportsIt() throws Exception {
        Channel adapter = Channel.open(BrokerUrl.parse(ferry.url()), Credentials.NONE);
        try {
            adapter.link().openFeed(Shell.oneAttemptAt("orders"), () -> {});
            ((AdministeredLink) adapter.link())
                    .reportBean(
                            new BeanReport("OrderBean", BeanReport.State.PROBING, 1, 16, 40, 2, 1.26, 9, HOSTILE, 1));
            await().until(() -> ferry.run("beans").rows().size() == 2);

            assertThat(ferry.run("beans").rows().get(1))
                    .startsWith("OrderBean 127.0.0.1:")
                    .contains("queue 'orders' probing 1/16 40 2 1.3 ", "forged")
                    .doesNotContainPattern(CONTROLS);
        } finally {
            adapter.close();
        }
    }

    @Test
    void browsingPagesThroughWhatASelectorMatchesAndTakesNothing() {
        ferry.piping("a\nb\nc", "send", "orders", "--lines", "-p", "region=north")
                .assertSaid("Sent");
        ferry.fill("orders", "other");
        ferry.piping("d\ne", "send", "orders", "--lines", "-p", "region=north").assertSaid("Sent");

        Result first = ferry.run("browse", "orders", "--selector", "region = 'north'", "--limit", "2");
        String bookmark = first.err.strip().replaceFirst("For the next page, add --after ", "");
        Browse.Page rest = ferry.run(
                        "browse", "orders", "--selector", "region = 'north'", "--after", bookmark, "--json")
                .json(Browse.Page.class);

        assertThat(first.rows()).hasSize(3).last().asString().endsWith("text b");
        assertThat(rest.messages()).extracting(message -> message.body().text()).containsExactly("c", "d", "e");
        assertThat(rest.next()).isNull();
        assertThat(ferry.drain("orders")).hasSize(6);
        ferry.run("browse", "orders", "--selector", "region =").assertFailed(MISTAKE, "selector");
        ferry.run("browse", "orders", "--after", "x").assertFailed(MISTAKE, "bookmark");
    }

    @Test
    void oneMessageIsShownInFullAndItsBodyCanBeSaved() {
        String body = "first\nsecond\n" + "x".repeat(1_500_000);
        String id = ferry.piping(body, "send", "orders", "-p", "n:long=5", "--correlationId", "c1", "--json")
                .json(Send.Sent.class)
                .id();

        Result shown = ferry.run("browse", "orders", "--id", id);

        assertThat(shown.rows()).contains("ID " + id, "Correlation ID c1", "Property n (long) = 5", "second");
        assertThat(shown.err).contains("--body writes all");
        assertThat(ferry.run("browse", "orders", "--id", id, "--body").out()).isEqualTo(body);
        ferry.run("browse", "orders", "--id", new UUID(1, 2).toString()).assertFailed(NOT_FOUND, "No message");
    }

    @Test
    void neitherContentNorNamesCanActOnATerminal() throws Exception {
        String queue = "or\u202eders\u2028";
        String id = ferry.piping(HOSTILE, "send", queue, "-p", "p=" + HOSTILE, "--type", HOSTILE, "--json")
                .json(Send.Sent.class)
                .id();
        ferry.deadLetter(queue, HOSTILE);

        for (Result result : List.of(
                ferry.run("queues"),
                ferry.run("queues", "--json"),
                ferry.run("dead-letters", queue),
                ferry.run("browse", "DLQ." + queue),
                ferry.run("browse", "DLQ." + queue, "--id", id),
                ferry.answering("", "browse", "DLQ." + queue, "--id", id, "--body"),
                ferry.answering("y", "purge", "DLQ." + queue))) {
            assertThat(result.out()).contains("\\u202e").doesNotContainPattern(CONTROLS);
        }
        assertThat(ferry.questions).singleElement().asString().doesNotContainPattern(CONTROLS);
    }
}
