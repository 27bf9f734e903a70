package io.ferrymq.server.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.protocol.admin.RouteInfo;
import io.ferrymq.protocol.admin.RouteInfo.State;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What far ends do that a real one cannot be made to do on time. */
class RouteStateTest {
    private static final Address ORDERS = Address.queue("orders");

    private final Logger log = Logger.getLogger(Bridges.class.getName());
    private final List<String> lines = new ArrayList<>();
    private long now = 1000;

    @BeforeEach
    void listen() {
        log.setFilter(line -> !lines.add(line.getMessage()));
    }

    @AfterEach
    void stopListening() {
        log.setFilter(null);
        log.setLevel(null);
    }

    @Test
    void anOutageIsLoggedOnceForEachKindOfError() {
        RouteState state = stateWith(Map.of());

        for (int attempt = 1; attempt <= 5; attempt++) {
            now += 1000;
            assertThat(state.failed(new IOException("Refused from port " + attempt)))
                    .isEqualTo(attempt);
        }
        state.failed(new IOException("Wrong user"));

        assertThat(state.describe(null))
                .extracting(RouteInfo::state, RouteInfo::since, RouteInfo::lastError)
                .containsExactly(State.DOWN, 2000L, "Wrong user");
        state.connected();
        assertThat(lines)
                .containsExactly(
                        "The bridge hq's push of 'queue:orders' to there is down, and keeps trying. Refused from port 1",
                        "The bridge hq's push of 'queue:orders' to there is down, and keeps trying. Wrong user",
                        "The bridge hq's push of 'queue:orders' to there is up.");
    }

    @Test
    void aFarEndThatConnectsAndThenRefusesIsDownUntilItTakesAMessageOrLasts() {
        RouteState state = stateWith(Map.of());
        for (int attempt = 1; attempt <= 5; attempt++) {
            state.connected();
            assertThat(state.isDown()).isEqualTo(attempt > 1);
            assertThat(state.failed(new IOException("Full"))).isEqualTo(attempt);
        }
        assertThat(lines).hasSize(2);

        state.connected();
        state.forwarded(3);
        assertThat(state.isDown()).isFalse();
        assertThat(state.failed(new IOException("Full"))).isOne();

        state.connected();
        state.failed(new IOException("Full"));
        state.connected();
        assertThat(state.isDown()).isTrue();
        now += 2000;
        assertThat(state.describe(null))
                .extracting(RouteInfo::state, RouteInfo::forwarded)
                .containsExactly(State.UP, 3L);
    }

    @Test
    void aFullTargetIsAnOutageOnlyIfNobodyDrainsIt() {
        RouteState state = stateWith(Map.of());
        state.connected();
        for (int second = 0; second < 5; second++, now += 1000) {
            state.heldUp("Full");
            state.forwarded(1);
        }
        assertThat(lines).hasSize(1);

        for (int second = 0; second < 5; second++, now += 1000) {
            state.heldUp("Full");
            assertThat(state.isDown()).isEqualTo(second >= 2);
        }
        state.forwarded(1);
        assertThat(state.isDown()).isFalse();
        assertThat(lines).hasSize(3);
    }

    @Test
    void anErrorThatRepeatsAPasswordIsShownWithoutIt() {
        log.setLevel(Level.ALL);
        RouteState state = stateWith(Map.of(
                "password", "SECRET-1",
                "jndi.java.naming.security.credentials", "SECRET-2",
                "jndi.connectionFactory.far", "tcp://me:SECRET-3@far:1?trustStorePassword=SECRET%264;x=1",
                "url", "ferry://far?user=me&password=SE;CRET,5&heartbeat=100"));

        state.failed(new IllegalStateException(
                "SECRET-1 SECRET-2\nSECRET-3", new IOException("SECRET%264 SECRET&4 SE;CRET,5 for me")));

        assertThat(state.describe(null).lastError())
                .isEqualTo(
                        "java.lang.IllegalStateException: ... ... ... Cause: java.io.IOException: ... ... ... for me");
        assertThat(lines).hasSize(2).noneMatch(line -> line.contains("CRET"));
    }

    @Test
    void aPasswordThatIsACommonWordLeavesNoGapInFerrysOwnWords() {
        RouteState state = stateWith(Map.of("password", "there"));

        state.failed(new BrokerException(BrokerException.Reason.UNAVAILABLE, "Nobody is there."));

        assertThat(state.describe(null))
                .extracting(RouteInfo::farEnd, RouteInfo::lastError)
                .containsExactly("there", "Nobody is there.");
    }

    private RouteState stateWith(Map<String, String> settings) {
        return new RouteState(
                new Route("hq", Route.Direction.PUSH, ORDERS, ORDERS, ""), "there", Secrets.in(settings), () -> now);
    }
}
