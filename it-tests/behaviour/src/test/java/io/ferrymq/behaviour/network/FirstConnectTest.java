package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import io.ferrymq.behaviour.fixture.Background;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class FirstConnectTest extends BehindProxy {
    @Test
    void aDeadFirstAddressIsPassedOver() throws IOException {
        Client client = rig.client("ferry://" + deadAddress() + ",127.0.0.1:" + rig.port(), "connectTimeout=0");

        client.given(ORDERS, "a");

        assertThat(client.contentOf(ORDERS)).containsExactly("a");
    }

    @Test
    void aFirstAddressThatAcceptsButNeverAnswersIsPassedOverWithinTheTimeLimit() throws IOException {
        Client client = rig.client("ferry://127.0.0.1:" + rig.takenPort() + ",127.0.0.1:" + rig.port());

        assertTimeout(Duration.ofSeconds(10), () -> client.given(ORDERS, "a"));
    }

    @Test
    void itWaitsForABrokerThatComesLate() throws Exception {
        rig.stop();
        Client client = client("connectTimeout=30000");
        Background<Void> sending = Background.run(() -> client.given(ORDERS, "a"));
        eventually(() -> assertThat(proxy.attempts()).isGreaterThan(2));

        rig.start();

        sending.result();
        assertThat(client.contentOf(ORDERS)).containsExactly("a");
    }

    @Test
    void itGivesUpAtItsLimitAndSaysWhatWasWrongWithEachAddress() throws IOException {
        String first = deadAddress();
        String second = deadAddress();
        Client client = rig.client("ferry://" + first + "," + second, "connectTimeout=100");

        assertThatThrownBy(client.factory()::createConnection)
                .isInstanceOf(JMSException.class)
                .hasFieldOrPropertyWithValue("errorCode", "UNAVAILABLE")
                .hasMessageContainingAll(
                        "Cannot connect", first + ": Connection refused", second + ": Connection refused");
    }

    @Test
    void aClientBeyondMaxConnectionsIsRefusedUntilAnotherLeaves() throws Exception {
        rig.stop();
        rig.start("maxConnections=2");
        JMSContext staying = rig.direct().context();
        JMSContext leaving = rig.direct().context();

        assertThatThrownBy(rig.client(rig.url(), "connectTimeout=0")::context)
                .hasMessageContaining("maxConnections of 2");

        send(staying, ORDERS, "a");
        leaving.close();
        assertThat(rig.direct().contentOf(ORDERS)).containsExactly("a");
    }

    /** The port stays bound, so that nobody else can start listening on it. */
    private String deadAddress() throws IOException {
        Socket socket = rig.closeLater(new Socket());
        socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        return "127.0.0.1:" + socket.getLocalPort();
    }
}
