package io.ferrymq.behaviour.http;

import static io.ferrymq.behaviour.fixture.Waits.PATIENCE;
import static io.ferrymq.behaviour.http.Web.assertRefused;
import static io.ferrymq.behaviour.http.Web.bodyOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.TestBroker;
import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.behaviour.security.UsersFile;
import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.shaded.io.netty.util.internal.InternalThreadLocalMap;
import jakarta.jms.JMSContext;
import java.io.ByteArrayInputStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Where the HTTP port may open, whose requests it takes, and what it says to wrong ones. */
class HttpPortTest {
    private static final String ORDERS = "{\"kind\": \"QUEUE\", \"name\": \"orders\"}";

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void anEmbeddedBrokerServesItWithoutListenAndLeavesNothingBehind() throws Exception {
        int port;
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Web web = Web.at("http://127.0.0.1:" + port + "/");
        Socket lingering;

        try (var factory = new FerryConnectionFactory("embedded:" + rig.directory() + "?http=127.0.0.1:" + port);
                JMSContext context = factory.createContext()) {
            context.createProducer().send(Rig.ORDERS, "a");
            lingering = rig.closeLater(web.connect());
            assertThat(bodyOf(web.get("/api/backlog?name=orders"))).contains("\"depth\":1");
        }

        assertThat(TestBroker.ferryThreads()).isEmpty();
        assertThat(lingering.getInputStream().read()).isEqualTo(-1);
        assertThatThrownBy(web::connect).isInstanceOf(ConnectException.class);
    }

    /** An application server's deploying thread lives on, and with it whatever its thread-locals refer to. */
    @Test
    void neitherPortLeavesAnythingOnTheThreadThatOpenedIt() throws Exception {
        Web.start(rig);
        rig.stop();

        assertThat(InternalThreadLocalMap.getIfSet()).isNull();
    }

    /** The port is taken, so nothing would be bound even if the checks were missing. */
    @Test
    void beyondLoopbackItNeedsUsersAndThenTlsOrTheWordThatPlainTextIsMeant() throws Exception {
        String everywhere = "http=0.0.0.0:" + rig.takenPort();

        assertThatThrownBy(() -> rig.start(everywhere, "allowPlainText=true"))
                .hasMessageContainingAll("http is '0.0.0.0:", "has no users");
        UsersFile.add(rig.directory(), "shop");
        assertThatThrownBy(() -> rig.start(everywhere))
                .hasMessageContainingAll("http is", "keyStore", "allowPlainText");
    }

    @Test
    void aWrongSettingOrATakenPortStopsTheStartAndClosesTheOtherPort() throws Exception {
        int taken = rig.takenPort();

        assertThatThrownBy(() -> rig.start("http=127.0.0.1:" + taken))
                .isInstanceOf(SettingException.class)
                .hasMessageContaining("set http to another");
        assertThatThrownBy(() -> rig.start("http=127.0.0.1:eighty")).hasMessageContainingAll("http is", "HOST:PORT");
        assertThatThrownBy(() -> Web.start(rig, "httpHosts=https://ferry.invalid/"))
                .hasMessageContainingAll("httpHosts is", "host names");
        assertThat(TestBroker.ferryThreads()).isEmpty();
    }

    @Test
    void itAnswersOnlyToItsOwnNames() throws Exception {
        Web web = Web.start(rig, "httpHosts=one.invalid, two.invalid:443");

        for (String host : List.of("localhost:1", "127.0.0.1", "[::1]:7263", "ONE.invalid", "two.invalid:8443")) {
            assertThat(web.raw(get("/health", "Host: " + host))).as(host).startsWith("HTTP/1.1 200");
        }
        for (String host : List.of("other.invalid", "localhost.invalid", "127.0.0.1.invalid", "sub.one.invalid")) {
            assertThat(web.raw(get("/", "Host: " + host)))
                    .startsWith("HTTP/1.1 421")
                    .contains(host, "httpHosts");
        }
        for (String headers : List.of("Accept: */*", "Host: localhost\nHost: other.invalid", "Host: a@localhost")) {
            assertThat(web.raw(get("/", headers))).startsWith("HTTP/1.1 400").contains("Host");
        }
    }

    @Test
    void aPageOfAnotherOriginChangesAndReadsNothing() throws Exception {
        Web web = Web.start(rig);

        for (String origin : List.of("http://other.invalid", "http://127.0.0.1:1", "null")) {
            assertRefused(web.with("Origin", origin).post("/api/create", ORDERS), 403, origin);
            assertRefused(web.with("Origin", origin).get("/api/overview"), 403, origin);
        }
        HttpRequest.Builder form = web.request("/api/create")
                .header("Content-Type", "text/plain")
                .POST(HttpRequest.BodyPublishers.ofString(ORDERS));
        assertRefused(web.send(form, HttpResponse.BodyHandlers.ofString()), 415, "application/json");
        assertRefused(web.get("/api/create"), 405, "takes POST");

        Web own = web.with("Origin", "http://" + web.root().getAuthority());
        assertThat(bodyOf(own.post("/api/create", ORDERS)))
                .as("whether it is new")
                .isEqualTo("true");
    }

    @Test
    void pagesAndErrorsMayLoadOnlyFromThisPort() throws Exception {
        Web web = Web.start(rig);

        for (String path : List.of("/", "/main.js", "/uplot/uPlot.esm.js", "/api/overview", "/missing")) {
            HttpResponse<String> response = web.get(path);
            assertThat(response.statusCode()).as(path).isEqualTo(path.equals("/missing") ? 404 : 200);
            assertThat(response.headers().firstValue("X-Content-Type-Options")).hasValue("nosniff");
            assertThat(response.headers().firstValue("Content-Security-Policy").orElseThrow())
                    .contains("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'")
                    .doesNotContain("unsafe");
        }
    }

    @Test
    void onlyTheConsolesOwnFilesAreServed() throws Exception {
        Web web = Web.start(rig);

        for (String path : List.of(
                "/../Console.class", "/../web/main.js", "/%2e%2e/web/main.js", "//main.js", "/lib/", "/none.js")) {
            assertThat(web.raw(get(path, "Host: localhost"))).as(path).startsWith("HTTP/1.1 404");
        }
    }

    @Test
    void requestsThatAreTooLargeOrMalformedAreToldWhy() throws Exception {
        Web web = Web.start(rig);
        byte[] large = new byte[64 * 1024 + 1];
        HttpRequest.Builder chunked = web.request("/api/create")
                .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large)));

        assertRefused(web.post("/api/create", " ".repeat(1 << 20)), 413, "65536 bytes at most");
        assertRefused(web.send(chunked, HttpResponse.BodyHandlers.ofString()), 413, "65536 bytes at most");
        assertThat(web.raw(
                        "POST /api/create HTTP/1.1\nHost: localhost\nExpect: 100-continue\nContent-Length: 70000\n\n"))
                .startsWith("HTTP/1.1 413");
        assertThat(web.raw(get("/" + "a".repeat(33_000), "Host: localhost"))).startsWith("HTTP/1.1 414");
        assertThat(web.raw(get("/", "Cookie: " + "a".repeat(33_000)))).startsWith("HTTP/1.1 431");
        assertThat(web.raw("hello\n\n")).startsWith("HTTP/1.1 400").contains("not HTTP");
        assertThat(web.raw(get("/api/backlog?name=%zz", "Host: localhost"))).startsWith("HTTP/1.1 400");
        assertThat(bodyOf(web.get("/health"))).contains("OK");
    }

    @Test
    void aClientThatWaitsForLeaveToSendItsBodyGetsIt() throws Exception {
        Web web = Web.start(rig);
        HttpRequest.Builder request = web.request("/api/create")
                .expectContinue(true)
                .header("Content-Type", "application/json; charset=utf-8")
                .POST(HttpRequest.BodyPublishers.ofString(ORDERS));

        assertThat(bodyOf(web.send(request, HttpResponse.BodyHandlers.ofString())))
                .isEqualTo("true");
    }

    @Test
    void pipelinedRequestsAreAnsweredInOrder() throws Exception {
        Web web = Web.start(rig);
        String round = "GET /metrics HTTP/1.1\nHost: localhost\n\nHEAD /metrics HTTP/1.1\nHost: localhost\n\n"
                + "PUT /health HTTP/1.1\nHost: localhost\nContent-Length: 2\n\n{}";

        String answers = web.raw(round.repeat(20) + get("/health", "Host: localhost"));

        assertThat(String.join(
                        " ",
                        Pattern.compile("HTTP/1\\.1 (\\d+)")
                                .matcher(answers)
                                .results()
                                .map(status -> status.group(1))
                                .toList()))
                .isEqualTo("200 200 405 ".repeat(20) + "200");
        assertThat(answers.lines())
                .as("bodies for GET, and none for HEAD")
                .filteredOn("ferry_messages 0.0"::equals)
                .hasSize(20);
    }

    @Test
    void oneAddressMayHold128ConnectionsAndAnotherWaitsForAPlace() throws Exception {
        Web web = Web.start(rig);
        byte[] request = "GET /none HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(UTF_8);
        List<Socket> held = new ArrayList<>();
        for (int i = 0; i < 128; i++) {
            held.add(rig.closeLater(web.connect()));
            held.get(i).getOutputStream().write(request);
            assertThat(held.get(i).getInputStream().read()).isEqualTo('H');
        }

        Socket waiting = rig.closeLater(web.connect());
        waiting.getOutputStream().write(request);
        waiting.setSoTimeout(100);
        assertThatThrownBy(waiting.getInputStream()::read).isInstanceOf(SocketTimeoutException.class);

        held.get(0).close();
        waiting.setSoTimeout((int) PATIENCE.toMillis());
        assertThat(waiting.getInputStream().read()).isEqualTo('H');
    }

    private static String get(String target, String headers) {
        return "GET " + target + " HTTP/1.1\n" + headers + "\nConnection: close\n\n";
    }
}
