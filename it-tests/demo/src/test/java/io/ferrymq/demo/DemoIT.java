package io.ferrymq.demo;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ferrymq.harness.Loopback;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.awaitility.core.ThrowingRunnable;
import org.jsoup.Connection;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Starts demos of its own, so it runs beside the classes that share one. */
@Execution(ExecutionMode.CONCURRENT)
class DemoIT {
    private static final String MARKUP = "\"'><b>Café</b> &amp; ${7*7}<script>alert(1)</script>";
    private static final int BURST_SIZE = 16; // With the other orders, within the page's 20 rows.
    private static final String TIME = "\\d\\d:\\d\\d:\\d\\d\\.\\d{3}";

    private final int port = Loopback.freePort();
    private final int brokerPort = Loopback.freePort();
    private final OrderPage page = new OrderPage("http://localhost:" + port + "/ferry-samples/");
    private final TickerPage ticker = new TickerPage(page.url() + "ticker");

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    private Path folder;

    /** One story, because each start of the server takes seconds. */
    @Test
    void servesTheOrderFlowAndKeepsItsDataForTheNextStart() throws Exception {
        List<List<String>> orders;
        List<List<String>> deadLetters;
        List<String> closingPrices;
        List<String> acceptedBeforeKill;
        try (DemoProcess demo = start(port, brokerPort)) {
            demo.awaitOutput(page.url());
            page.submit(MARKUP, "SEA_SERPENT", "1");
            refusesBadInput();
            confirmsAndFollowsUp(MARKUP);
            eventually(() -> assertThat(ticker.prices("prices")).hasSize(6));
            ticker.press("close");
            refusesToShareItsData();
            retriesAndDeadLetters(MARKUP);

            orders = page.rows("confirmed-orders");
            deadLetters = page.rows("dead-letters");
            assertThat(orders)
                    .as("neither refused nor failed orders are stored")
                    .hasSize(1);
            closingPrices = ticker.prices("prices");
            stopsCleanly(demo);
        }
        try (DemoProcess demo = start(port, brokerPort)) {
            demo.awaitOutput(page.url());
            assertThat(page.rows("confirmed-orders")).isEqualTo(orders);
            assertThat(page.rows("dead-letters")).isEqualTo(deadLetters);
            confirmsAndFollowsUp("After the restart");
            ticker.press("catch-up");
            assertThat(ticker.prices("closing-prices")).containsExactlyInAnyOrderElementsOf(closingPrices);
            acceptedBeforeKill = killDuringBurst(demo);
        }
        try (DemoProcess demo = start(port, brokerPort)) {
            demo.awaitOutput(page.url());
            finishesEachOnce(acceptedBeforeKill);
            stopsCleanly(demo);
        }
    }

    @Test
    void saysThatThePortIsTaken() throws Exception {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            int takenPort = taken.getLocalPort();
            String reason = "Cannot listen on 127.0.0.1:" + takenPort;
            assertThat(refusalToStart(takenPort, brokerPort)).contains(reason, "-Ddemo.port=");
            assertThat(refusalToStart(port, takenPort)).contains(reason, "-Ddemo.brokerPort=");
        }
    }

    @Test
    void saysThatThePortIsNoPort() throws Exception {
        assertThat(refusalToStart("80800", brokerPort)).contains("'80800' is not a number from 1 to 65535");
    }

    @Test
    void saysThatThePortsAreTheSame() throws Exception {
        assertThat(refusalToStart(port, port)).contains("demo.port and demo.brokerPort must differ");
    }

    private void refusesBadInput() throws IOException {
        Connection.Response response = page.submit(MARKUP, "KRAKEN", MARKUP);
        assertThat(response.statusCode()).isEqualTo(400);
        Document refusal = response.parse();
        assertThat(refusal.select("form .problems li").eachText())
                .containsExactly("Choose a product from the list.", "Enter a whole quantity from 1 to 99.");
        assertThat(refusal.select("input").eachAttr("value")).containsExactly(MARKUP, MARKUP);

        for (String customer : List.of(" ", "x".repeat(61))) {
            assertThat(page.submit(customer, "LIFE_RING", "1").body()).contains("a customer name of 1 to 60");
        }
        for (String quantity : List.of("0", "100", "-1", "1.5")) {
            assertThat(page.submit("deckhand", "LIFE_RING", quantity).body()).contains("a whole quantity");
        }
    }

    private void confirmsAndFollowsUp(String customer) throws IOException {
        assertThat(page.submit(customer, "LIFE_RING", "3").statusCode()).isEqualTo(200);
        eventually(() -> assertThat(page.rows("confirmed-orders")).first().satisfies(row -> {
            assertThat(row.subList(1, 3)).containsExactly(customer, "3 × Life ring");
            assertThat(row.subList(3, 5)).allMatch(cell -> cell.matches(TIME));
        }));
    }

    private void retriesAndDeadLetters(String customer) throws IOException {
        eventually(() -> assertThat(page.rows("dead-letters")).singleElement().satisfies(row -> {
            assertThat(row.subList(1, 4)).containsExactly(customer, "orders", "4");
            assertThat(row.get(4)).contains("Sea serpent is out of stock");
        }));
        assertThat(page.rows("failed-attempts"))
                .allMatch(row -> row.get(1).equals(customer))
                .extracting(row -> row.get(2))
                .containsExactly("4", "3", "2", "1");
    }

    /** Returns the customers whose orders were accepted. Some of those are usually caught between prepare and commit. */
    private List<String> killDuringBurst(DemoProcess demo) {
        List<String> accepted = new CopyOnWriteArrayList<>();
        CompletableFuture<?>[] requests = IntStream.range(0, BURST_SIZE)
                .mapToObj(number -> "Visitor" + number)
                .map(customer -> page.submitAsync(customer).thenAccept(response -> {
                    if (response.statusCode() == 302 && accepted.add(customer) && accepted.size() >= BURST_SIZE / 2) {
                        demo.kill();
                    }
                }))
                .toArray(CompletableFuture[]::new);
        await().atMost(60, SECONDS).until(CompletableFuture.allOf(requests)::isDone);
        assertThat(accepted).hasSizeGreaterThanOrEqualTo(BURST_SIZE / 2);
        return accepted;
    }

    private void finishesEachOnce(List<String> customers) {
        eventually(() -> assertThat(page.rows("confirmed-orders"))
                .allMatch(row -> row.get(4).matches(TIME))
                .extracting(row -> row.get(1))
                .containsAll(customers)
                .doesNotHaveDuplicates());
    }

    private void refusesToShareItsData() throws Exception {
        assertThat(refusalToStart(Loopback.freePort(), Loopback.freePort()))
                .contains("Another demo is using", "-Ddemo.data=");
    }

    private void stopsCleanly(DemoProcess demo) throws Exception {
        demo.stop();
        assertThat(demo.output()).contains("The demo has stopped.");
        assertThat(data().resolve("server.log"))
                .content()
                .contains("Shutdown procedure finished")
                .doesNotContain("SEVERE");
    }

    private String refusalToStart(Object httpPort, Object brokerPort) throws Exception {
        try (DemoProcess demo = start(httpPort, brokerPort)) {
            assertThat(demo.awaitExit()).isEqualTo(1);
            return demo.output();
        }
    }

    private DemoProcess start(Object httpPort, Object brokerPort) throws IOException {
        return new DemoProcess(httpPort, brokerPort, data(), Files.createTempFile(folder, "console", ".txt"));
    }

    private Path data() {
        return folder.resolve("demo data");
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(60, SECONDS).untilAsserted(assertion);
    }
}
