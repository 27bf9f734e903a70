package io.ferrymq.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.ferrymq.demo.generated.Line;
import io.ferrymq.demo.generated.Product;
import io.ferrymq.demo.generated.PurchaseOrder;
import io.ferrymq.demo.generated.PurchaseOrderService;
import io.ferrymq.demo.generated.PurchaseOrders;
import io.ferrymq.harness.Loopback;
import jakarta.xml.ws.soap.SOAPFaultException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.ServerSocketChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(SharedDemo.Resolver.class)
class PartnersIT {
    private static final String CUSTOMER = "Harbour Supplies";

    private final SharedDemo demo;
    private final OrderPage orders;

    PartnersIT(SharedDemo demo) {
        this.demo = demo;
        this.orders = new OrderPage(demo.url(""));
    }

    @Test
    void aClientMadeFromTheWsdlOrdersAndGetsAnIdForEachLine() throws IOException {
        String customer = "Café & <Bar>";
        List<String> ids = service()
                .place(order(customer, List.of(line(Product.DECK_CHAIR, 4), line(Product.BRASS_BELL, 1))))
                .getOrderId();

        awaitGoods(customer, "4 × Deck chair", "1 × Brass bell");
        assertThat(ids).hasSize(2);
        assertThat(Jsoup.connect(demo.url("partners"))
                        .get()
                        .select("#confirmed-orders code")
                        .eachAttr("title"))
                .containsAll(ids);
    }

    @Test
    void oneInvalidLineGetsAFaultAndNoLineIsQueued() throws IOException {
        PurchaseOrder order = order("Too eager", List.of(line(Product.DECK_CHAIR, 1), line(Product.LIFE_RING, 100)));

        assertThatExceptionOfType(SOAPFaultException.class)
                .isThrownBy(() -> service().place(order))
                .satisfies(refusal -> {
                    assertThat(refusal.getFault().getFaultCodeAsQName().getLocalPart())
                            .isEqualTo("Client");
                    assertThat(refusal.getFault().getFaultString()).contains("'100'", "'99'", "'quantity'");
                });
        assertNothingWasQueuedFor("Too eager");
    }

    @Test
    void theLongestOrderIsAuditedInFewerBatchesThanItHasLines() throws IOException {
        List<List<String>> earlier = orders.rows("audited-batches");
        service().place(order("Bulk", Collections.nCopies(20, line(Product.LIFE_RING, 99))));

        await().atMost(60, SECONDS).untilAsserted(() -> {
            // The few items of other tests' orders, which may share these batches, are lost in the division.
            List<Integer> linesInEachBatch = orders.rows("audited-batches").stream()
                    .filter(batch -> !earlier.contains(batch))
                    .map(batch -> Integer.parseInt(batch.get(2)) / 99)
                    .toList();
            assertThat(linesInEachBatch.stream().mapToInt(lines -> lines).sum()).isEqualTo(20);
            assertThat(linesInEachBatch).anyMatch(lines -> lines > 1);
        });
    }

    @Test
    void aFileWithAByteOrderMarkAndStraySpacesReadsLikeACleanOne() throws IOException {
        String xml = example().replace(CUSTOMER, "\n Saved" + " ".repeat(80) + "on Windows ");

        assertThat(post("\uFEFF" + xml.replace("\n", "\r\n")).select("orderId")).hasSize(2);
        awaitGoods("Saved on Windows", "12 × Life ring", "2 × Brass bell");
    }

    @ParameterizedTest
    @CsvSource({"UTF-16, text/xml", "UTF-16, text/xml; charset=UTF-16", "ISO-8859-1, text/xml; charset=ISO-8859-1"})
    void readsTheEncodingThatTheHeaderOrTheByteOrderMarkNames(Charset encoding, String type) throws Exception {
        String customer = "Café " + UUID.randomUUID();

        assertThat(post(example().replace(CUSTOMER, customer).getBytes(encoding), type)
                        .body())
                .contains("orderId");

        awaitGoods(customer, "12 × Life ring", "2 × Brass bell");
    }

    @Test
    void saysWhichContentTypeItTakes() throws Exception {
        HttpResponse<String> refusal = post(example().getBytes(UTF_8), "application/xml");

        assertThat(refusal.statusCode()).isEqualTo(415);
        assertThat(Jsoup.parse(refusal.body()).text()).contains("is sent as text/xml");
    }

    @Test
    void hidesPayarasOwnTestPage() throws IOException {
        Connection tester = Jsoup.connect(demo.url("PurchaseOrderService?Tester"));

        assertThat(tester.ignoreHttpErrors(true).execute().statusCode()).isEqualTo(404);
    }

    static Stream<Arguments> spoiledRequests() {
        String line = "<line product=\"BRASS_BELL\" quantity=\"2\"/>";
        String deepHeader = "<soap:Header>" + "<a>".repeat(49) + "</a>".repeat(49) + "</soap:Header><soap:Body>";
        return Stream.of(
                argumentSet("a wrong end tag", "</customer>", "</client>", "Line 4: The element type \"customer\""),
                argumentSet("cut short", "</soap:Envelope>", "", "must start and end"),
                argumentSet(
                        "an unknown encoding", "<soap:Env", "<?xml version='1.0' encoding='Morse'?><soap:Env", "Morse"),
                argumentSet(
                        "an unknown product", "BRASS_BELL", "KRAKEN", "Line 6: cvc-enumeration-valid: Value 'KRAKEN'"),
                argumentSet("an int that overflows to 1", "\"12\"", "\"4294967297\"", "'4294967297'"),
                argumentSet("an unknown element", line, "<discount/>", "'discount'"),
                argumentSet("no quantity", " quantity=\"2\"", "", "'quantity' must appear"),
                argumentSet("a blank customer", CUSTOMER, " \u2003 ", "'customer'"),
                argumentSet("a long customer", CUSTOMER, "x".repeat(61), "maxLength '60'"),
                argumentSet("text as a header", "<soap:Body>", "<soap:Header>Hi</soap:Header><soap:Body>", "Header"),
                argumentSet("21 lines", line, line.repeat(20), "'20'"),
                argumentSet("too deep", "<soap:Body>", deepHeader, "depth"),
                argumentSet("too large", line, " ".repeat(65_536), "65536 bytes"));
    }

    @ParameterizedTest
    @MethodSource("spoiledRequests")
    void theFaultNamesTheCause(String good, String bad, String cause) throws Exception {
        byte[] xml = example().replace(good, bad).getBytes(UTF_8);

        Document reply = Jsoup.parse(post(xml, "text/xml").body(), Parser.xmlParser());

        assertThat(reply.select("faultcode").text()).endsWith(":Client");
        assertThat(reply.select("faultstring").text()).contains(cause);
    }

    @Test
    void readsNoFileAndOpensNoConnectionThatTheXmlNames(@TempDir Path folder) throws IOException {
        URI file = Files.writeString(folder.resolve("note.txt"), "Private").toUri();
        try (var listener =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            listener.configureBlocking(false);
            String address =
                    "http://" + Loopback.ADDRESS + ":" + listener.socket().getLocalPort() + "/";

            for (String doctype : List.of(
                    "<!DOCTYPE e [<!ENTITY name SYSTEM '" + file + "'>]>",
                    "<!DOCTYPE e [<!ENTITY name SYSTEM '" + address + "'>]>",
                    "<!DOCTYPE e SYSTEM '" + address + "'>")) {
                assertThat(post(doctype + example().replace(CUSTOMER, "&name;")).text())
                        .contains("DOCTYPE is disallowed")
                        .doesNotContain("Private");
            }
            String hint = "<soap:Header><h xmlns='urn:h' xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'"
                    + " xsi:schemaLocation='urn:h " + address + "'/></soap:Header><soap:Body>";
            assertThat(post(example().replace("<soap:Body>", hint)).select("orderId"))
                    .hasSize(2);

            assertThat(listener.accept()).as("a connection from the server").isNull();
        }
        assertNothingWasQueuedFor("Private");
    }

    @Test
    void theFormQueuesEveryLineOrNone() throws IOException {
        assertThat(problemsWith("customer", "Careless", "LIFE_RING", "1", "BRASS_BELL", "two"))
                .containsExactly("Enter a whole quantity from 1 to 99.");
        assertThat(problemsWith("customer", "Careless", "LIFE_RING", "0"))
                .containsExactly("Enter a quantity for at least one product.");
        assertThat(problemsWith("LIFE_RING", "1", "BRASS_BELL", "1"))
                .containsExactly("Enter a customer name of 1 to 60 characters.");

        Jsoup.connect(demo.url("partners"))
                .data("customer", "Careful", "DECK_CHAIR", "", "LIFE_RING", "5", "BRASS_BELL", " 6 ")
                .post();
        awaitGoods("Careful", "5 × Life ring", "6 × Brass bell");
        assertThat(goodsOf("Careless")).isEmpty();
    }

    /** Takes the address from the WSDL that the running service publishes. */
    private PurchaseOrders service() throws IOException {
        return new PurchaseOrderService(
                        URI.create(demo.url("PurchaseOrderService?wsdl")).toURL())
                .getPurchaseOrderPort();
    }

    private static PurchaseOrder order(String customer, List<Line> lines) {
        var order = new PurchaseOrder();
        order.setCustomer(customer);
        order.getLine().addAll(lines);
        return order;
    }

    private static Line line(Product product, int quantity) {
        var line = new Line();
        line.setProduct(product);
        line.setQuantity(quantity);
        return line;
    }

    private String example() throws IOException {
        return Jsoup.connect(demo.url("purchase-order.xml")).execute().body();
    }

    private Document post(String xml) throws IOException {
        return Jsoup.connect(demo.url("PurchaseOrderService"))
                .header("Content-Type", "text/xml; charset=UTF-8")
                .requestBody(xml)
                .ignoreHttpErrors(true)
                .post();
    }

    private HttpResponse<String> post(byte[] xml, String contentType) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(demo.url("PurchaseOrderService")))
                .header("Content-Type", contentType)
                .POST(HttpRequest.BodyPublishers.ofByteArray(xml))
                .build();
        return OrderPage.CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
    }

    private List<String> problemsWith(String... namesAndValues) throws IOException {
        Connection.Response refusal = Jsoup.connect(demo.url("partners"))
                .data(namesAndValues)
                .method(Connection.Method.POST)
                .ignoreHttpErrors(true)
                .execute();
        assertThat(refusal.statusCode()).isEqualTo(400);
        return refusal.parse().select(".problems li").eachText();
    }

    /** An order that is sent later shows that the queue has been worked off. */
    private void assertNothingWasQueuedFor(String customer) throws IOException {
        String later = UUID.randomUUID().toString();
        orders.submit(later, "LIFE_RING", "1");
        awaitGoods(later, "1 × Life ring");
        assertThat(goodsOf(customer)).isEmpty();
    }

    private void awaitGoods(String customer, String... goods) {
        await().atMost(60, SECONDS)
                .untilAsserted(() -> assertThat(goodsOf(customer)).containsExactlyInAnyOrder(goods));
    }

    private List<String> goodsOf(String customer) throws IOException {
        return orders.rows("confirmed-orders").stream()
                .filter(row -> row.get(1).contains(customer))
                .map(row -> row.get(2))
                .toList();
    }
}
