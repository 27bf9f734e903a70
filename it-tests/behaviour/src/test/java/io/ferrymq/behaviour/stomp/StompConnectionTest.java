package io.ferrymq.behaviour.stomp;

import static io.ferrymq.behaviour.network.Rig.INVOICES;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static io.ferrymq.behaviour.stomp.StompClient.TO_ORDERS;
import static io.ferrymq.behaviour.stomp.StompClient.TO_PRICES;
import static io.ferrymq.behaviour.stomp.StompClient.frame;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.behaviour.fixture.Waits;
import io.ferrymq.behaviour.security.UsersFile;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Who may connect, and when a connection ends. */
class StompConnectionTest extends StompBehaviour {
    @Test
    void theBrokersUsersAndPermissionsHold() throws Exception {
        UsersFile.add(rig.directory(), "shop", "send=orders");
        start();
        String[] shop = {"login:shop", "passcode:" + UsersFile.passwordOf("shop")};

        assertLogInRefused("needs a user and a password");
        assertLogInRefused("no user 'shop' with that password", "login:shop", "passcode:wrong");
        connect(shop).send("a", TO_ORDERS);
        for (String forbidden : List.of(
                frame("SEND", "a", TO_PRICES),
                frame("BEGIN", "", "transaction:t") + frame("SEND", "a", TO_PRICES, "transaction:t"),
                frame("SUBSCRIBE", "", "id:1", TO_ORDERS),
                frame("SUBSCRIBE", "", "id:1", TO_ORDERS, "browser:true"))) {
            StompClient client = connect(shop);
            client.write(forbidden);
            client.assertRefused("The user 'shop' has no", "permission");
        }
    }

    @Test
    void aPasswordMayHaveColonsAndBackslashes() throws Exception {
        UsersFile.addWithPassword(rig.directory(), "shop", "a:b\\x🚢");
        start();

        connect("login:shop", "passcode:a:b\\x🚢");
        for (String spelling : List.of("a:b\\x🚢", "a\\cb\\\\x🚢")) {
            StompClient client = stranger();
            client.tell("STOMP", "accept-version:1.2", "login:shop", "passcode:" + spelling);
            client.expect("CONNECTED");
        }
    }

    @Test
    void guessingIsSlowedDown() throws Exception {
        UsersFile.add(rig.directory(), "shop");
        start();

        Waits.eventually(() -> assertLogInRefused("too many log-ins", "login:shop", "passcode:guess"));
    }

    /** The port is taken, so nothing would be bound even if the check were missing. */
    @Test
    void thePortIsClosedToANetworkWithoutUsers() throws IOException {
        String everywhere = "stomp=0.0.0.0:" + rig.takenPort();

        assertThatThrownBy(() -> rig.start(everywhere)).hasMessageContainingAll("stomp is", "has no users");
    }

    @Test
    void connectionsAreListedAndShareTheLimitAndTheClientIds() throws Exception {
        start("maxConnections=2");
        StompClient first = connect("client-id:shop");
        first.call("SUBSCRIBE", "id:1", TO_ORDERS);
        assertThat(connections()).singleElement().satisfies(connection -> {
            assertThat(connection.address()).matches("127.0.0.1:\\d+ \\(STOMP\\)");
            assertThat(connection.clientId()).isEqualTo("shop");
            assertThat(connection.consumers()).isOne();
        });
        Texts.send(rig.direct().context(), INVOICES, "a");

        assertLogInRefused("maxConnections of 2");

        first.disconnect();
        Waits.eventually(() -> connect("client-id:shop"));
    }

    @Test
    void aClientIdIsFreeOnceItsDisconnectIsAnswered() throws Exception {
        start();
        StompClient first = connect("client-id:shop");
        assertLogInRefused("Another connection has the client ID 'shop'", "client-id:shop");

        first.call("DISCONNECT");

        connect("client-id:shop");
    }

    @Test
    void heartBeatsGoBothWaysAndASilentClientLosesItsMessages() throws Exception {
        start();
        rig.direct().given(ORDERS, "a");
        StompClient beating = stranger();
        beating.tell("CONNECT", "accept-version:1.2", "heart-beat:500,1");
        assertThat(beating.expect("CONNECTED").header("heart-beat")).isEqualTo("500,500");
        StompClient silent = connect("heart-beat:500,0");
        silent.call("SUBSCRIBE", "id:1", TO_ORDERS, "ack:client");
        silent.receive();

        for (int beats = 0; beats < 5; beats++) {
            assertThat(beating.nextByte()).isEqualTo('\n');
            beating.write("\n");
        }

        silent.assertRefused("missed its heart-beats");
        beating.call("SUBSCRIBE", "id:1", TO_ORDERS);
        assertThat(beating.receive().header("redelivered")).isEqualTo("true");
    }

    @Test
    void aClientThatReadsNoReceiptsIsNotListenedToUntilItDoes() throws Exception {
        start();
        StompClient client = connect();
        int count = 400;
        String receipt = "receipt:" + "r".repeat(100_000);
        AtomicInteger written = new AtomicInteger();
        Background<Void> writing = Background.run(() -> {
            while (written.get() < count) {
                client.tell("SEND", TO_PRICES, receipt);
                written.incrementAndGet();
            }
        });
        StompClient other = connect();

        // Each round trip is a turn of the loop, in which it would have read on.
        int before;
        do {
            before = written.get();
            for (int turn = 0; turn < 20; turn++) {
                other.textsSoFar();
            }
        } while (written.get() == 0 || written.get() > before);

        assertThat(written.get()).isLessThan(count);
        byte[] answer = frame("RECEIPT", "", receipt.replace(":", "-id:")).getBytes(UTF_8);
        for (int n = 0; n < count; n++) {
            assertThat(Arrays.equals(client.nextBytes(answer.length), answer)).isTrue();
        }
        writing.result();
    }

    private void assertLogInRefused(String finding, String... headers) throws IOException {
        try (StompClient client = stranger()) {
            client.tell("CONNECT", headers);
            client.assertRefused(finding);
        }
    }
}
