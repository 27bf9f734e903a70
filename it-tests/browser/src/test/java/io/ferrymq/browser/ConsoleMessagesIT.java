package io.ferrymq.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.ferrymq.browser.Controls.button;
import static io.ferrymq.browser.Controls.link;
import static io.ferrymq.browser.Operator.buttonIn;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import io.ferrymq.protocol.admin.BeanReport;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ConsoleMessagesIT {
    private static final String MARKUP = "\"'><img src=x onerror=alert(1)><script>alert(2)</script>&amp;${7*7}";
    private static final String NO_STOCK = "com.example.OutOfStockException";

    @RegisterExtension
    final Standalone broker = new Standalone();

    @Test
    void anOperatorLogsInFindsAPoisonMessageAndSendsItBackByKeyboardAlone() throws Exception {
        JMSContext shop = broker.context();
        Queue orders = shop.createQueue("orders");
        Stream.of("a bell", "a kraken", "an oar")
                .forEach(order -> shop.createProducer().send(orders, order));
        broker.deadLetter("orders", NO_STOCK + ": bells", "java.lang.NullPointerException: price", NO_STOCK + ": oars");
        broker.addUser("ops", "pässword:1", "--administer", "#");
        Page page = broker.open("");
        Operator operator = new Operator(page);

        assertThat(page.getByLabel("User")).isFocused();
        page.keyboard().type("ops");
        page.keyboard().press("Tab");
        page.keyboard().type("wrong\n");
        assertThat(operator.main()).containsText("no user 'ops' with that password");
        Screenshots.take(page, "console-log-in");
        page.keyboard().type("pässword:1\n");

        operator.tabToAndPress(link(page, "Dead letters 3"));
        assertThat(operator.rows("Exceptions").locator("td.number")).hasText(new String[] {"2", "1"});
        Screenshots.take(page, "console-dead-letters");
        operator.tabToAndPress(link(page, NO_STOCK));
        assertThat(operator.rows("Messages")).containsText(new String[] {"a bell", "an oar"});
        Locator opener = operator.row("Messages", "an oar").locator("button");
        operator.tabToAndPress(opener);
        assertThat(operator.dialog().locator("pre")).hasText(new String[] {NO_STOCK + ": oars", "an oar"});
        Screenshots.take(page, "console-message");
        page.keyboard().press("Escape");
        assertThat(opener).isFocused();

        page.goBack();
        operator.tabToAndPress(buttonIn(operator.row("Exceptions", NO_STOCK), "Send back"));
        assertThat(buttonIn(operator.dialog(), "Cancel")).isFocused();
        operator.tabToAndPress(buttonIn(operator.dialog(), "Send back"));
        operator.awaitOutcome("Sent back 2 messages.");
        assertThat(operator.rows("Exceptions")).containsText(new String[] {"NullPointerException"});
        assertThat(operator.rows("Exceptions")).hasCount(1);
        assertEquals(List.of("a bell", "an oar"), drain(shop, "orders"));
        assertThat(link(page, "Dead letters 1")).isVisible();

        operator.tabToAndPress(button(page, "Log out"));
        assertThat(page.getByLabel("Password")).isVisible();
        page.reload();
        assertThat(page.getByLabel("Password")).isVisible();
    }

    @Test
    void whateverApplicationsWriteIsShownAsText() throws Exception {
        JMSContext context = broker.context(JMSContext.AUTO_ACKNOWLEDGE, "clientId=<i>client</i>");
        Queue queue = context.createQueue(MARKUP);
        context.createProducer()
                .setProperty("note", MARKUP)
                .setJMSType(MARKUP)
                .setJMSCorrelationID("javascript:alert(3)")
                .setJMSReplyTo(queue)
                .send(queue, MARKUP + "\u202Egpj.exe\u001B[2J" + "W".repeat(100_000) + "the end")
                .send(queue, Map.of(MARKUP, MARKUP))
                .send(queue, new byte[] {'<', 'b', '>', 0})
                .send(queue, new ArrayList<>(List.of(MARKUP)));
        broker.deadLetter(MARKUP, MARKUP, MARKUP, MARKUP, MARKUP);
        broker.connectBean(MARKUP, new BeanReport(MARKUP, BeanReport.State.PROBING, 0, 16, 5, 4, 1, 2, MARKUP, 1));
        context.createDurableConsumer(context.createTopic(MARKUP.replace("*", "x")), "<b>name</b>");
        Page page = broker.open("");
        Operator operator = new Operator(page);

        for (String place : List.of("", "queues", "beans", "dead-letters")) {
            broker.open(place);
            assertShowsAsText(operator.main(), MARKUP);
        }
        assertShowsAsText(broker.open("topics").locator("main"), "<img src=x");
        assertShowsAsText(broker.open("subscriptions").locator("main"), "<b>name</b>");
        assertShowsAsText(broker.open("connections").locator("main"), "<i>client</i>");

        link(broker.open("dead-letters"), "DLQ." + MARKUP).click();
        assertThat(operator.rows("Messages")).hasCount(4);
        Screenshots.take(page, "console-hostile-queue");
        List<String> bodies = List.of(
                MARKUP + "\\u202egpj.exe\\u001b[2JWWW", MARKUP + " = " + MARKUP, "3c", "Nothing has deserialized it");
        for (int row = bodies.size() - 1; row >= 0; row--) {
            page.keyboard().press("Escape");
            operator.rows("Messages").nth(row).locator("button").click();
            assertShowsAsText(operator.dialog(), bodies.get(row));
        }
        assertShowsAsText(operator.row("Properties", "note"), MARKUP);
        assertThat(operator.dialog()).not().containsText("the end");
        button(page, "Show up to 1 MiB").click();
        assertThat(operator.dialog()).containsText("WWWthe end");
        Screenshots.take(page, "console-hostile-message");

        buttonIn(operator.dialog(), "Purge").click();
        assertShowsAsText(operator.dialog(), "DLQ." + MARKUP);
        operator.confirm("Purge", "Purged 1 message.");
        assertThat(operator.rows("Messages")).hasCount(3);
    }

    @Test
    void messagesAreSearchedInPagesAndChangedOnlyOnceConfirmed() {
        JMSContext context = broker.context(JMSContext.SESSION_TRANSACTED, "");
        for (int number = 0; number < 3000; number++) {
            context.createProducer()
                    .setProperty("number", number)
                    .send(context.createQueue("orders"), "order " + number);
        }
        context.commit();
        Page page = broker.open("queue?name=orders");
        Operator operator = new Operator(page);
        assertThat(operator.main()).containsText("nothing is consuming them");
        Screenshots.take(page, "console-queue");
        button(page, "Next").click();
        assertThat(operator.rows("Messages").first()).containsText("order 25");

        search(page, "number >");
        assertThat(operator.main().locator("[role=alert]")).containsText("selector");
        search(page, "number = 7 OR number > 2997");
        assertThat(operator.rows("Messages")).containsText(new String[] {"order 7", "order 2998", "order 2999"});

        button(page, "Purge all").click();
        button(page, "Cancel").click();
        button(page, "Move all that match").click();
        page.getByLabel("To the queue").fill("held");
        Screenshots.take(page, "console-question");
        operator.confirm("Move", "Moved 3 messages.");
        assertThat(operator.figure("Depth")).hasText("2,997");
        assertEquals(List.of("order 7", "order 2998", "order 2999"), drain(broker.context(), "held"));

        button(page, "Purge all").click();
        operator.confirm("Purge", "Purged 2,997 messages.");
        assertEquals(List.of(), drain(broker.context(), "orders"));
    }

    @Test
    void aQueueIsCreatedPausedResumedAndDeleted() {
        Page page = broker.open("queues");
        Operator operator = new Operator(page);
        button(page, "New queue").click();
        page.getByLabel("Name", new Page.GetByLabelOptions().setExact(true)).fill("orders");
        operator.confirm("Create", "Created the queue orders.");
        button(page, "Pause").click();
        operator.confirm("Pause", "Paused orders.");
        assertThat(operator.main()).containsText("Delivery is paused");

        JMSContext context = broker.context();
        context.createProducer().send(context.createQueue("orders"), "a");
        try (JMSConsumer consumer = context.createConsumer(context.createQueue("orders"))) {
            assertNull(consumer.receiveNoWait());
            button(page, "Resume").click();
            operator.confirm("Resume", "Resumed orders.");
            assertEquals("a", consumer.receiveBody(String.class, 30_000));

            button(page, "Delete").click();
            buttonIn(operator.dialog(), "Delete").click();
            assertThat(operator.dialog().locator("[role=alert]")).containsText("consumer");
        }
        operator.confirm("Delete", "Deleted orders.");
        assertThat(operator.main()).containsText("There are no queues");
    }

    private static void search(Page page, String selector) {
        page.keyboard().press("/");
        page.getByLabel("Selector").fill(selector);
        page.keyboard().press("Enter");
    }

    private static void assertShowsAsText(Locator part, String text) {
        assertThat(part).containsText(text);
        assertThat(part.locator("img, script, i, b:text-is('name'), a:not([href^='#/'])"))
                .hasCount(0);
    }

    private static List<String> drain(JMSContext context, String queue) {
        try (JMSConsumer consumer = context.createConsumer(context.createQueue(queue))) {
            return Stream.generate(() -> consumer.receiveBodyNoWait(String.class))
                    .takeWhile(text -> text != null)
                    .toList();
        }
    }
}
