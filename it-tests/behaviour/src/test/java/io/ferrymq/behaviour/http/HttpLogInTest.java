package io.ferrymq.behaviour.http;

import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.behaviour.http.Web.assertRefused;
import static io.ferrymq.behaviour.http.Web.bodyOf;
import static io.ferrymq.behaviour.network.Rig.INVOICES;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.network.Client;
import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.behaviour.security.UsersFile;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.server.json.Json;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HttpLogInTest {
    private record Session(String token) {}

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void onceThereIsAUserOnlyHealthAndTheConsolesFilesAreOpen() throws Exception {
        Web web = Web.start(rig);
        bodyOf(web.get("/metrics"));

        UsersFile.add(rig.directory(), "watcher", "observe=#");

        for (String path : List.of("/metrics", "/api/overview", "/api/visitor", "/api/messages?name=orders")) {
            HttpResponse<String> refusal = web.get(path);
            assertRefused(refusal, 401, "needs a user and a password");
            assertThat(refusal.headers().firstValue("WWW-Authenticate").orElseThrow())
                    .startsWith("Basic");
        }
        assertRefused(web.post("/api/create", "{}"), 401, "needs a user");
        assertRefused(web.as("watcher", "wrong").get("/metrics"), 401, "no user 'watcher' with that password");
        assertRefused(web.with("Authorization", "Basic !").get("/metrics"), 400, "Base64");
        assertThat(bodyOf(web.as("watcher").get("/metrics"))).contains("ferry_messages 0");
        assertThat(bodyOf(web.get("/health"))).contains("OK");
        assertThat(bodyOf(web.get("/"))).contains("<title>Ferry");
    }

    @Test
    void aUserSeesAndChangesOnlyWhatTheirPermissionsAllow() throws Exception {
        UsersFile.add(rig.directory(), "shop", "send=#");
        UsersFile.add(rig.directory(), "watcher", "observe=#");
        UsersFile.add(rig.directory(), "clerk", "administer=orders");
        Web web = Web.start(rig);
        Client shop = rig.client(rig.url(), UsersFile.credentialsOf("shop"));
        shop.given(ORDERS, "an order");
        shop.given(INVOICES, "an invoice");
        String invoices = Json.write(BacklogId.queue("invoices"));

        assertRefused(web.as("shop").get("/metrics"), 403, "observe");
        assertRefused(web.as("watcher").get("/api/messages?name=orders"), 403, "consume");
        assertRefused(web.as("watcher").post("/api/pause", invoices), 403, "administer");
        assertRefused(web.as("clerk").post("/api/pause", invoices), 403, "administer");
        assertThat(bodyOf(web.as("clerk").get("/api/backlogs")))
                .contains("orders")
                .doesNotContain("invoices");
        assertThat(bodyOf(web.as("clerk").get("/api/messages?name=orders"))).contains("an order");
        assertThat(bodyOf(web.as("watcher").get("/api/backlog?name=invoices"))).contains("\"paused\":false");
    }

    @Test
    void aSessionFollowsTheUsersPermissionsAndEndsWithALogOutOrANewPassword() throws Exception {
        UsersFile.add(rig.directory(), "watcher", "observe=#");
        Web web = Web.start(rig);
        Web first = logIn(web, "watcher");
        Web second = logIn(web, "watcher");
        assertRefused(first.post("/api/log-in", "{}"), 400, "a user and a password");

        bodyOf(first.post("/api/log-out", "{}"));
        assertRefused(first.get("/api/overview"), 401, "session has ended");
        bodyOf(second.get("/api/overview"));

        editUsers(text -> text.replace("observe=#", "observe=orders"));
        assertRefused(second.get("/api/overview"), 403, "observe");

        editUsers(text -> text.replace("pbkdf2-sha256:10:", "pbkdf2-sha256:100:"));
        assertRefused(second.get("/api/visitor"), 401, "session has ended");
    }

    @Test
    void aSessionFromBeforeThereWereUsersIsWorthNothingAfterwards() throws Exception {
        Web session = logIn(Web.start(rig), "watcher");

        UsersFile.add(rig.directory(), "watcher", "observe=#");

        assertRefused(session.get("/api/overview"), 401, "session has ended");
    }

    @Test
    void failuresOverHttpHoldBackThatUserOnBothPorts() throws Exception {
        UsersFile.add(rig.directory(), "shop", "send=#", "observe=#");
        UsersFile.add(rig.directory(), "watcher", "observe=#");
        Web web = Web.start(rig);
        Client shop = rig.client(rig.url(), UsersFile.credentialsOf("shop"), "connectTimeout=0");

        eventually(() -> {
            assertRefused(web.as("shop", "wrong").get("/metrics"), 429, "Too many log-ins");
            assertRefused(web.as("shop").get("/metrics"), 429, "Too many log-ins");
            assertThatThrownBy(shop::context).hasMessageContaining("too many log-ins");
        });

        bodyOf(web.as("watcher").get("/metrics"));
    }

    @Test
    void onlyTheFirstRequestWithAPasswordPaysForItsHash() throws Exception {
        UsersFile.add(rig.directory(), "watcher", 600_000, "observe=#");
        Web web = Web.start(rig).as("watcher");

        Duration first = timeOf(() -> bodyOf(web.get("/api/visitor")));
        Duration quickest = first;
        for (int i = 0; i < 20; i++) {
            Duration later = timeOf(() -> bodyOf(web.get("/api/visitor")));
            quickest = later.compareTo(quickest) < 0 ? later : quickest;
        }

        assertThat(quickest).isLessThan(first.dividedBy(10));
    }

    private static Duration timeOf(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return Duration.ofNanos(System.nanoTime() - start);
    }

    private static Web logIn(Web web, String user) {
        return web.with(
                "Authorization",
                "Bearer "
                        + web.as(user)
                                .call("/api/log-in", Map.of(), Session.class)
                                .token());
    }

    private void editUsers(UnaryOperator<String> change) throws IOException {
        Path file = rig.directory().resolve("users.properties");
        Files.writeString(file, change.apply(Files.readString(file)));
    }
}
