package io.ferrymq.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.broker.access.UserFile;
import io.ferrymq.broker.access.Users;
import io.ferrymq.server.port.FragmentBudget;
import io.ferrymq.server.port.Logins;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The limits on time, under a clock that the test moves. */
class DeadlinesTest {
    private static final String HEAD = "POST /work HTTP/1.1\r\nHost: localhost\r\nContent-Length: 4\r\n\r\n";

    private static final String STRETCH = "a".repeat(128 * 1024);

    private final EmbeddedChannel channel = new EmbeddedChannel();
    private final FragmentBudget budget = new FragmentBudget(1);
    private final Deque<Runnable> work = new ArrayDeque<>();

    @BeforeEach
    void connect(@TempDir Path directory) {
        Users users = new Users(UserFile.of("", directory));
        Routes routes = new Routes(List.of(
                Route.post("/work", request -> Response.json("done")),
                new Route(
                        "POST",
                        "/large"::equals,
                        true,
                        1 << 20,
                        (head, workers) ->
                                body -> CompletableFuture.completedFuture(Response.json(body.remaining())))));
        Site site = new Site("localhost", List.of(), false);
        channel.freezeTime();
        Exchanges.serve(
                channel,
                InetAddress.getLoopbackAddress(),
                new Dispatcher(site, routes, new Authentication(new Logins(users)), work::add),
                budget);
    }

    @Test
    void aHeadThatTricklesInGetsNoMoreTime() {
        send("POST /work");
        pass(19);
        send(" HTTP/1.1\r\n");
        assertThat(channel.isOpen()).isTrue();

        pass(1);

        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void aBodyThatTricklesInIsToldThatItIsLate() {
        send(HEAD + "a");
        pass(19);
        send("b");
        assertThat(received()).isEmpty();

        pass(1);

        assertThat(received()).startsWith("HTTP/1.1 408").contains("20 seconds");
        assertThat(channel.isOpen()).isFalse();
        assertThat(work).isEmpty();
    }

    @Test
    void theBrokerMayTakeItsTimeAndThenAnIdleConnectionCloses() {
        send(HEAD + "abcd");
        pass(300);
        work.remove().run();
        pass(0);
        assertThat(received()).startsWith("HTTP/1.1 200").endsWith("\"done\"");

        pass(19);
        assertThat(channel.isOpen()).isTrue();
        pass(1);
        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void aLargeBodyEarnsTimeAsItComes() {
        send(headOfLarge(3));
        for (int stretch = 0; stretch < 3; stretch++) {
            pass(19);
            send(STRETCH);
        }

        assertThat(received()).startsWith("HTTP/1.1 200").endsWith("393216");
    }

    @Test
    void aLargeBodyWaitsForMemoryWithoutADeadlineAndGivesItBack() {
        FragmentBudget.Share another = budget.new Share(() -> {});
        another.holds(1);
        assertThat(another.mayGrow()).isTrue();

        send(headOfLarge(2));
        send(STRETCH + STRETCH);
        pass(300);
        assertThat(received()).isEmpty();
        another.close();
        pass(0);

        assertThat(received()).startsWith("HTTP/1.1 200");
        assertThat(another.mayGrow()).isTrue();
    }

    private static String headOfLarge(int stretches) {
        return "POST /large HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + stretches * STRETCH.length()
                + "\r\n\r\n";
    }

    private void send(String text) {
        channel.writeInbound(Unpooled.copiedBuffer(text, UTF_8));
    }

    private void pass(int seconds) {
        channel.advanceTimeBy(seconds, TimeUnit.SECONDS);
        channel.runPendingTasks();
    }

    private String received() {
        StringBuilder text = new StringBuilder();
        for (ByteBuf part = channel.readOutbound(); part != null; part = channel.readOutbound()) {
            text.append(part.toString(UTF_8));
            part.release();
        }
        return text.toString();
    }
}
