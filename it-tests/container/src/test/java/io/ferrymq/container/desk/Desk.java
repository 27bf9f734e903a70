package io.ferrymq.container.desk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;

/** Lets a test outside the server use a connection factory inside it, while other deployments come and go. */
public record Desk(URI application, String factoryName) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public void send(String queue, List<String> texts) {
        call("send", queue, texts);
    }

    public void publish(String topic, List<String> texts) {
        call("publish", topic, texts);
    }

    public List<String> texts(String queue) {
        return call("texts", queue, List.of());
    }

    /** Holds every connection of the pool at once, and sends a message through each. */
    public void sendThroughTheWholePool(String queue) {
        call("fill", queue, List.of());
    }

    public List<String> rows(String list) {
        return call("rows", list, List.of());
    }

    /**
     * Lists the server's classes whose names start so and that survive a collection, each with its loader's address. A new
     * loader can get the address of one that was collected, so a line that was listed before may stand for a new class.
     */
    public List<String> liveClasses(String prefix) {
        return call("classes", prefix, List.of());
    }

    /** Lists Ferry's threads and system properties in the server's JVM. */
    public List<String> traces() {
        return call("traces", "", List.of());
    }

    private List<String> call(String action, String name, List<String> texts) {
        HttpRequest request = HttpRequest.newBuilder(
                        application.resolve(action + "?factory=" + factoryName + "&name=" + name))
                .header("Content-Type", "text/plain")
                .POST(HttpRequest.BodyPublishers.ofString(String.join("\n", texts)))
                .build();
        try {
            HttpResponse<String> response = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
            assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
            return response.body().lines().toList();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
