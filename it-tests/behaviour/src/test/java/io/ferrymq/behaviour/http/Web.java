package io.ferrymq.behaviour.http;

import static io.ferrymq.behaviour.fixture.Waits.PATIENCE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.behaviour.security.UsersFile;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.faults.NodeProcess;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.wire.Tls;
import io.ferrymq.server.http.HttpListener;
import io.ferrymq.server.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.SSLContext;

/** A client of a broker's HTTP port, with the headers that it always sends. */
public record Web(HttpClient client, URI root, Map<String, String> headers) {
    private static final HttpClient PLAIN = builder().build();

    /** Starts the broker with an HTTP port, and with more settings of the form {@code name=value}. */
    public static Web start(Rig rig, String... settings) throws BrokerException {
        rig.start("http=127.0.0.1:0", String.join("&", settings));
        return at(rig.extension(HttpListener.class).url());
    }

    /** The process must have been given {@code --http}. */
    static Web of(BrokerProcess broker) {
        return at("http://127.0.0.1:" + broker.portOf("http") + "/");
    }

    public static Web of(NodeProcess node) {
        return at("http://" + node.site().http() + "/");
    }

    static Web at(String url) {
        return new Web(PLAIN, URI.create(url), Map.of());
    }

    /** Takes the TLS settings of a client of Ferry's, of the form {@code name=value}. */
    public Web over(String... settings) {
        SSLContext tls = Tls.context(BrokerUrl.parse("ferrys://localhost?" + String.join("&", settings))
                .settings());
        return new Web(builder().sslContext(tls).build(), root, headers);
    }

    /** Returns a client that shares no connection with this one. */
    Web anew() {
        return new Web(builder().build(), root, headers);
    }

    Web with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Web(client, root, more);
    }

    Web as(String user) {
        return as(user, UsersFile.passwordOf(user));
    }

    Web as(String user, String password) {
        return with(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)));
    }

    public HttpResponse<String> get(String path) {
        return send(request(path), HttpResponse.BodyHandlers.ofString());
    }

    public HttpResponse<String> post(String path, String json) {
        return send(
                request(path)
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(json)),
                HttpResponse.BodyHandlers.ofString());
    }

    <T> T read(String path, Class<T> type) {
        return Json.read(bodyOf(get(path)), type);
    }

    <T> T call(String path, Object arguments, Class<T> type) {
        return Json.read(bodyOf(post(path, Json.write(arguments))), type);
    }

    HttpRequest.Builder request(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(root.resolve(path)).timeout(PATIENCE);
        headers.forEach(request::header);
        return request;
    }

    <T> HttpResponse<T> send(HttpRequest.Builder request, HttpResponse.BodyHandler<T> body) {
        return assertDoesNotThrow(() -> client.send(request.build(), body));
    }

    /** Sends what the JDK's client would not, with {@code \n} for a line's end, and reads until the broker closes. */
    public String raw(String request) throws IOException {
        try (Socket socket = connect()) {
            socket.getOutputStream().write(request.replace("\n", "\r\n").getBytes(ISO_8859_1));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    Socket connect() throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), root.getPort());
        socket.setSoTimeout((int) PATIENCE.toMillis());
        return socket;
    }

    public static String bodyOf(HttpResponse<String> response) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }

    static void assertRefused(HttpResponse<String> response, int status, String why) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        assertThat(response.body()).contains(why);
    }

    private static HttpClient.Builder builder() {
        return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(HttpClient.Builder.NO_PROXY);
    }
}
