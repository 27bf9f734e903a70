package io.ferrymq.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.ferrymq.browser.Controls.button;
import static io.ferrymq.browser.Controls.link;
import static io.ferrymq.browser.Operator.buttonIn;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import io.ferrymq.faults.BrokerProcess;
import jakarta.jms.JMSContext;
import jakarta.jms.XAJMSContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ConsolePagesIT {
    private record Branch(int getFormatId) implements Xid {
        @Override
        public byte[] getGlobalTransactionId() {
            return new byte[] {1};
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {2};
        }
    }

    @RegisterExtension
    final Standalone broker = new Standalone();

    @Test
    void eachPageOfAnEmptyBrokerSaysSo() {
        Map.of(
                        "", "No message is waiting anywhere",
                        "queues", "There are no queues",
                        "topics", "No topic has a subscription",
                        "subscriptions", "Nobody subscribes",
                        "dead-letters", "There are no dead letters",
                        "beans", "No bean is connected",
                        "connections", "Nobody is connected",
                        "transactions", "No transaction is in doubt",
                        "queue?name=missing", "queue 'missing'",
                        "nonsense", "No such page")
                .forEach((place, text) ->
                        assertThat(broker.open(place).locator("main")).containsText(text));
    }

    @Test
    void theOverviewFollowsTheBrokerAndSaysWhenItIsGone() throws Exception {
        Page page = broker.open("");
        Operator operator = new Operator(page);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        assertThat(operator.figure("Depth")).hasText("0");

        try (JMSContext context = broker.context()) {
            context.createProducer().send(context.createQueue("orders"), "a").send(context.createQueue("orders"), "b");
        }
        assertThat(operator.figure("Depth")).hasText("2");
        assertThat(page.locator("figure:has(canvas) .legend").last()).containsText("All 2");
        Screenshots.take(page, "console-overview");

        broker.process().kill();
        assertThat(page.locator(".disconnected")).containsText("The broker cannot be reached");
        assertThat(operator.figure("Depth")).hasText("2");
        Screenshots.take(page, "console-disconnected");
        broker.process().start();
        assertThat(page.locator(".disconnected")).isEmpty();
    }

    @Test
    void tenThousandQueuesAreSortedAndFilteredAndARefreshKeepsTheFocus() {
        JMSContext context = broker.context(JMSContext.SESSION_TRANSACTED, "");
        for (int number = 0; number < 10_000; number++) {
            context.createProducer().send(context.createQueue("shop.%04d".formatted(number)), "a");
        }
        context.createProducer().send(context.createQueue("shop.7777"), "b");
        context.commit();
        Page page = broker.open("queues");
        Operator operator = new Operator(page);
        Locator rows = operator.rows("Queues");
        assertThat(operator.main()).containsText("1–50 of 10,000");
        button(page, "Next").click();
        assertThat(rows.first()).containsText("shop.0050");
        button(page, "Depth").click();
        assertThat(rows.first()).containsText("shop.7777");

        page.keyboard().press("/");
        page.keyboard().type("SHOP.123");
        assertThat(rows).hasCount(10);
        Screenshots.take(page, "console-queues");
        link(page, "shop.1239").focus();
        context.createProducer().send(context.createQueue("shop.1239"), "b");
        context.commit();
        assertThat(rows.first()).containsText("shop.1239");
        assertThat(link(page, "shop.1239")).isFocused();

        page.keyboard().press("Enter");
        assertThat(operator.figure("Depth")).hasText("2");
        page.goBack();
        assertThat(rows).hasCount(10);
    }

    @Test
    void branchesInDoubtAreDecidedAndForgotten() throws Exception {
        prepare(new Branch(11), "committed");
        prepare(new Branch(22), "rolled back");
        Page page = broker.open("transactions");
        Operator operator = new Operator(page);

        buttonIn(operator.row("Branches", "22:01:02"), "Roll back").click();
        operator.confirm("Roll back", "Rolled the branch back.");
        assertThat(operator.row("Branches", "22:01:02")).containsText("rolled back by an operator");
        Screenshots.take(page, "console-transactions");
        buttonIn(operator.row("Branches", "22:01:02"), "Forget").click();
        operator.confirm("Forget", "Forgot the branch.");
        buttonIn(operator.row("Branches", "11:01:02"), "Commit").click();
        operator.confirm("Commit", "Committed the branch.");

        assertThat(operator.rows("Branches")).hasCount(1);
        assertThat(broker.open("queue?name=orders").locator("td code")).hasText(new String[] {"committed"});
    }

    @Test
    void aTopicLeadsToItsSubscriptionsAndOneWhoOnlyObservesIsOfferedNoChange() throws Exception {
        JMSContext desk = broker.context(JMSContext.AUTO_ACKNOWLEDGE, "clientId=desk");
        desk.createDurableConsumer(desk.createTopic("prices"), "audit", "price > 1", false)
                .close();
        desk.createProducer().setProperty("price", 2).send(desk.createTopic("prices"), "two");
        broker.addUser("watcher", "secret", "--observe", "#");
        Page page = broker.open("topics");
        Operator operator = new Operator(page);
        page.getByLabel("User").fill("watcher");
        page.getByLabel("Password").fill("secret");
        button(page, "Log in").click();

        link(page, "prices").click();
        assertThat(link(page, "audit")).isVisible();
        Screenshots.take(page, "console-topic");
        link(page, "audit").click();

        assertThat(operator.main()).containsText("Durable subscription to prices, of the client desk, for price > 1");
        assertThat(operator.figure("Depth")).hasText("1");
        assertThat(operator.main().locator("[role=alert]")).containsText("permission");
        assertEquals(0, button(page, "Purge all").count());
        Screenshots.take(page, "console-subscription");

        link(page, "Beans").click();
        assertThat(operator.main()).containsText("Only what watcher may observe is listed.");
    }

    @Test
    void policiesAreReadAgainAndShownOnTheirQueues() throws Exception {
        Page page = broker.open("policies");
        Operator operator = new Operator(page);
        assertThat(operator.main()).containsText("There are no policies");
        Files.writeString(broker.configFile(), "queue.#.maxMessages = 1\nqueue.prices.whenFull = dropOldest\n");

        button(page, "Read the file again").click();
        operator.confirm("Read", "The broker has 2 lines of policy now.");
        assertThat(operator.rows("Policies")).hasCount(2);
        Screenshots.take(page, "console-policies");

        JMSContext context = broker.context();
        context.createProducer().send(context.createQueue("prices"), "a").send(context.createQueue("prices"), "b");
        broker.open("queue?name=prices");
        assertThat(operator.row("Policies", "whenFull")).containsText("dropOldest");
        assertThat(operator.main()).containsText("1 dropped");
    }

    @Test
    void aBridgeShowsItsBacklogAndItsErrorUntilTheFarEndIsBack(@TempDir Path hqData) throws Exception {
        Page page = broker.open("bridges");
        Operator operator = new Operator(page);
        assertThat(operator.main()).containsText("declares no bridge");

        try (BrokerProcess hq = new BrokerProcess(hqData).start()) {
            hq.kill();
            Files.writeString(broker.configFile(), """
                    bridge.hq.url = %s
                    bridge.hq.push = queue:orders -> north.orders, topic:prices.# where note <> '<b>'
                    bridge.hq.pull = queue:north.commands
                    """.formatted(hq.url()));
            broker.process().killAndRestart();
            JMSContext context = broker.context();
            context.createProducer().send(context.createQueue("orders"), "a").send(context.createQueue("orders"), "b");

            Locator orders = operator.row("Routes of hq", "north.orders");
            assertThat(orders.locator("a")).hasText("2");
            assertThat(orders.locator(".badge")).hasText("down");
            assertThat(orders.locator(".detail")).containsText(":" + hq.port());
            assertThat(operator.row("Routes of hq", "prices.#")).containsText("Where note <> '<b>'");
            assertThat(page.locator("nav a[aria-current]")).hasText("Bridges 3");
            Screenshots.take(page, "console-bridges-down");

            hq.start();
            assertThat(orders.locator(".badge")).hasText("up");
            assertThat(orders.locator("td").last()).hasText("2");
            Screenshots.take(page, "console-bridges");
            orders.locator("a").click();
            assertThat(operator.figure("Depth")).hasText("0");
        }
    }

    private void prepare(Xid xid, String text) throws XAException {
        XAJMSContext context = broker.xaContext();
        XAResource resource = context.getXAResource();
        resource.start(xid, XAResource.TMNOFLAGS);
        context.createProducer().send(context.createQueue("orders"), text);
        resource.end(xid, XAResource.TMSUCCESS);
        resource.prepare(xid);
    }
}
