package io.ferrymq.server.posting;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ferrymq.broker.Broker;
import io.ferrymq.broker.access.UserFile;
import io.ferrymq.broker.access.Users;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.server.http.HttpListener;
import io.ferrymq.server.http.Response;
import io.ferrymq.server.http.Route;
import io.ferrymq.server.http.WebSocketEndpoint;
import io.ferrymq.server.metrics.Monitoring;
import io.ferrymq.server.port.Commons;
import io.ferrymq.server.port.PortSettings;
import io.ferrymq.store.Scheduler;
import io.ferrymq.store.Store;
import io.ferrymq.store.disk.FileDisk;
import io.ferrymq.store.log.LogStore;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Posts and the port's other requests, while one of the two is held up. */
class NeighboursTest {
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private final ScheduledExecutorService upkeep = Executors.newScheduledThreadPool(2);
    private final CompletableFuture<Void> release = new CompletableFuture<>();
    private final CompletableFuture<ScheduledExecutorService> postman = new CompletableFuture<>();
    private final AtomicInteger heldUp = new AtomicInteger();
    private final AtomicInteger syncs = new AtomicInteger();
    private volatile boolean diskStalls;
    private Broker broker;
    private Commons commons;
    private HttpListener listener;

    @BeforeEach
    void start(@TempDir Path directory) throws Exception {
        Scheduler scheduler = new Scheduler() {
            @Override
            public long now() {
                return System.currentTimeMillis();
            }

            @Override
            public void schedule(Runnable task, long delayMillis) {
                var unused = upkeep.schedule(task, delayMillis, MILLISECONDS);
            }
        };
        Store store = LogStore.open(FileDisk.open(directory), scheduler, LogStore.DEFAULT_SEGMENT_BYTES);
        Users users = new Users(UserFile.of("", directory));
        broker = Broker.start(stalling(store), scheduler, Settings.NONE, users);
        commons = new Commons(broker, 100);
        PortSettings port =
                PortSettings.of(BrokerUrl.HTTP, 0, Settings.NONE.with(BrokerUrl.HTTP, "127.0.0.1:0"), users);
        WebSocketEndpoint none = new WebSocketEndpoint("/none", "", Set.of(), "", 1, channel -> {});
        listener = HttpListener.open(port, List.of(), commons.logins, commons.fragments, this::routes, none);
    }

    @AfterEach
    void stop() throws Exception {
        release.complete(null);
        listener.close();
        commons.close();
        broker.close();
        upkeep.shutdownNow();
    }

    @Test
    void postsAndTheirRetriesWaitForTheDiskTogetherWhileAProbeIsAnswered() throws Exception {
        diskStalls = true;
        List<CompletableFuture<Integer>> answers = new ArrayList<>(List.of(post("key 0")));
        eventually(() -> heldUp.get() == 1);
        for (int key = 0; key < 20; key++) {
            answers.add(post("key " + key));
        }
        eventually(() -> ((ThreadPoolExecutor) postman.get()).getQueue().size() == 20);

        assertThat(get("health")).succeedsWithin(30, SECONDS).isEqualTo(200);
        assertThat(answers).noneMatch(CompletableFuture::isDone);
        release.complete(null);

        answers.forEach(answer -> assertThat(answer).succeedsWithin(30, SECONDS).isEqualTo(201));
        assertThat(syncs).hasValueLessThanOrEqualTo(2);
    }

    @Test
    void aPostIsAnsweredWhileEveryWorkerIsBusy() {
        List<CompletableFuture<Integer>> slow =
                Stream.generate(() -> get("slow")).limit(12).toList();
        eventually(() -> heldUp.get() == 8);

        assertThat(post("key")).succeedsWithin(30, SECONDS).isEqualTo(201);

        assertThat(slow).noneMatch(CompletableFuture::isDone);
    }

    private List<Route> routes(ScheduledExecutorService thread) {
        postman.complete(thread);
        Route slow = Route.get("/slow", request -> {
            holdUp();
            return Response.json("done");
        });
        return Stream.of(new Posting(commons, thread).routes(), new Monitoring(broker).routes(), List.of(slow))
                .flatMap(List::stream)
                .toList();
    }

    private Store stalling(Store real) {
        return (Store) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Store.class}, (proxy, method, arguments) -> {
                    if (diskStalls && method.getName().equals("sync")) {
                        holdUp();
                        syncs.addAndGet((long) arguments[0] > real.durableTicket() ? 1 : 0);
                    }
                    return method.invoke(real, arguments);
                });
    }

    private void holdUp() {
        heldUp.incrementAndGet();
        release.join();
    }

    private CompletableFuture<Integer> post(String key) {
        return statusOf(request("queues/orders/messages")
                .header("Idempotency-Key", key)
                .POST(HttpRequest.BodyPublishers.ofString("order")));
    }

    private CompletableFuture<Integer> get(String path) {
        return statusOf(request(path));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(listener.url() + path));
    }

    private static CompletableFuture<Integer> statusOf(HttpRequest.Builder request) {
        return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.discarding())
                .thenApply(HttpResponse::statusCode);
    }

    private static void eventually(Callable<Boolean> condition) {
        await().pollInterval(Duration.ofMillis(5)).atMost(30, SECONDS).until(condition);
    }
}
