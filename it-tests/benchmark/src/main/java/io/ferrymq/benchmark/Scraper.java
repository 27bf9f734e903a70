package io.ferrymq.benchmark;

import io.ferrymq.harness.Loopback;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Fetches Ferry's metrics every second, which is far more often than Prometheus would. Its thread owns the counts. */
public final class Scraper implements Closeable {
    /** The label of the variants that are scraped, which run only if they are named. */
    static final String VARIANT = "ferry-scraped";

    /** A broker is away for about this many scrapes while it starts or restarts. */
    private static final int MOST_MISSES_IN_A_ROW = 3;

    private final int port = Loopback.freePort();
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + address() + "/metrics"))
            .timeout(Duration.ofSeconds(5))
            .build();
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private int missesInARow;
    private volatile boolean failed;

    /** Returns the value for the broker's setting {@code http}. */
    public String address() {
        return Loopback.ADDRESS + ":" + port;
    }

    public void start() {
        var unused = thread.scheduleWithFixedDelay(this::scrape, 1, 1, TimeUnit.SECONDS);
    }

    /** Throws if the broker was not really being scraped. */
    @Override
    public void close() throws IOException {
        thread.shutdownNow();
        if (failed) {
            throw new IOException("The metrics at " + address() + " could not be scraped");
        }
    }

    private void scrape() {
        try {
            HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
            failed |= response.statusCode() != 200 || !response.body().contains("ferry_");
            missesInARow = 0;
        } catch (IOException away) {
            failed |= ++missesInARow > MOST_MISSES_IN_A_ROW;
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }
}
