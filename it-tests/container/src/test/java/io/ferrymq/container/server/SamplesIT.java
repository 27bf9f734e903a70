package io.ferrymq.container.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.container.app.Patience;
import io.ferrymq.harness.Loopback;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** {@code ferry-samples.ear} on a Payara of its own, which has seen only the commands in the samples' page. */
@Tag(Names.EMBEDDED_BROKER)
@EnabledIf("isOnPayara")
class SamplesIT {
    private static final Page PAGE = Page.named("samples");
    private static final String DEPLOY = "Deploy the EAR on an installed Payara";
    private static final int PORT = Loopback.freePort();
    private static final int BROKER_PORT = Loopback.freePort();

    private static Domain payara;

    static boolean isOnPayara() {
        return Run.CURRENT.server() == ServerKind.PAYARA;
    }

    @BeforeAll
    static void deploy() {
        // A checkout in the temporary folder would have the broker use the real home.
        Map<String, String> ownHome = Map.of("user.home", Suite.path("samples").toString());
        payara = new Domain(ServerKind.PAYARA, Suite.path("samples"), PORT, ownHome);
        payara.start();
        payara.run(PAGE.block(DEPLOY)
                .with("mvn package -DskipTests", "")
                .with("7262", BROKER_PORT)
                .with("ear/target", Shell.CHECKOUT.resolve("ear/target")));
        payara.run(PAGE.block(DEPLOY, 1));
    }

    @AfterAll
    static void stop() {
        if (payara != null) {
            payara.close();
        }
    }

    @Test
    void theIndexLeadsToEverySample() throws IOException {
        var links = page("").get().select(".cards a").eachAttr("abs:href");

        assertThat(links).hasSize(6);
        for (String link : links) {
            assertThat(Jsoup.connect(link).get().select(".lead code")).isNotEmpty();
        }
    }

    @Test
    void anOrderIsConfirmedFollowedUpAndAudited() throws IOException {
        order("purser", "73");

        awaitText("orders", "#audited-batches td:nth-child(3)", "\\b[7-9]\\d\\b");
    }

    @Test
    void afterAKillTheOrdersAreThereAndMoreAreTaken() throws IOException {
        order("cook", "1");

        payara.start();
        // Payara loads its applications after it has said that it has started.
        Patience.await()
                .atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(200))
                .until(() -> page("").ignoreHttpErrors(true).execute().statusCode() == 200);

        order("pilot", "1");
        awaitFollowUp("cook", "1");
    }

    @Test
    void theApplicationClientOrdersFromWildFlysContainerAndABadOrderIsKept() throws Exception {
        try (var wildFly = Distribution.unpack("wildfly.zip", Suite.path("samples-client"))) {
            Shell.run(PAGE.block("Orders from an application client")
                            .with("wildfly", wildFly.home())
                            .with("7262", BROKER_PORT)
                            .with("BRASS_BELL", "KRAKEN"))
                    .assertEnded(0, "Orders sent: 2");
        }

        awaitText("orders", "#confirmed-orders", "deckhand 2 × Life ring");
        awaitText("orders", "#dead-letters", "deckhand orders 4 .*KRAKEN");
    }

    @Test
    void aPartnerOrdersBySoapAndByForm() throws Exception {
        Page.Block curl = PAGE.block("Partners").with("localhost:8080", Loopback.ADDRESS + ":" + PORT);

        Shell.run(curl).assertEnded(0, "<orderId>");
        Shell.run(curl.with("purchase-order.xml", "ferry.svg")).assertEnded(0, ":Client<", "element 'svg'");
        page("partners").data("customer", "Quay", "BRASS_BELL", "3").post();

        awaitText("partners", "#confirmed-orders", "Harbour Supplies 12 × Life ring");
        awaitText("partners", "#confirmed-orders", "Quay 3 × Brass bell");
    }

    @Test
    void thePlainJavaProgramsShipThePagesParcels() throws Exception {
        for (String destination : new String[] {"Bute", "Crete", "Dover"}) {
            page("plain-java").data("destination", destination).post();
        }

        Shell.run(withBroker(PAGE.block("Plain Java"))).assertEnded(0, "The carrier has Bute / Crete / Dover");
    }

    @Test
    void theTickerHasPricesAndAHeartbeat() {
        awaitText("ticker", "main", "Prices are current");
    }

    @Test
    void theConsoleIsHeardInTheChatRoom() throws Exception {
        Shell.run(withBroker(PAGE.block("Chat").with("java -cp", "echo Ahoy | java -cp")))
                .assertEnded(0, "Type a line");

        awaitText("chat?room=lobby", "#lines", "deckhand Ahoy");
    }

    @Test
    void aQuoteComesOnEitherKindOfQueue() throws IOException {
        for (String replyOn : new String[] {"temporary", "shared"}) {
            Connection request = page("quotes").data("port", "Dublin", "passengers", "2", "replyOn", replyOn);

            assertThat(request.post().select("#fare").text()).isEqualTo("€96.00");
        }
    }

    private static void order(String customer, String quantity) throws IOException {
        page("orders")
                .data("customer", customer, "product", "DECK_CHAIR", "quantity", quantity)
                .post();
        awaitFollowUp(customer, quantity);
    }

    private static void awaitFollowUp(String customer, String quantity) {
        awaitText("orders", "#confirmed-orders", customer + " " + quantity + " × Deck chair [\\d:.]+ [\\d:.]+");
    }

    private static Page.Block withBroker(Page.Block programs) {
        return programs.with("java -cp", "java -Djava.naming.provider.url=ferry://127.0.0.1:" + BROKER_PORT + " -cp");
    }

    private static Connection page(String path) {
        return Jsoup.connect(Loopback.http(PORT) + "/ferry-samples/" + path).timeout((int) Patience.LIMIT.toMillis());
    }

    private static void awaitText(String path, String selector, String pattern) {
        Patience.await()
                .pollInterval(Duration.ofMillis(200))
                .untilAsserted(() ->
                        assertThat(page(path).get().select(selector).text()).containsPattern(pattern));
    }
}
