package io.ferrymq.behaviour.security;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.behaviour.http.Web;
import io.ferrymq.behaviour.network.Client;
import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.behaviour.stomp.StompClient;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.wire.Tls;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSSecurityRuntimeException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
    private static Identity loopback;
    private static Identity elsewhere;

    @RegisterExtension
    final Rig rig = new Rig();

    @BeforeAll
    static void makeCertificates(@TempDir Path directory) throws Exception {
        loopback = Identity.make(directory, "loopback", "ip:127.0.0.1");
        elsewhere = Identity.make(directory, "elsewhere", "dns:elsewhere.invalid");
    }

    @Test
    void smallAndLargeMessagesTravelOverTlsAndTheConnectionSurvivesARestart() throws Exception {
        rig.start(loopback.presented());
        JMSContext context = rig.client(rig.url(), loopback.trusted()).context();
        String large = Texts.padded("large", 1 << 20);
        send(context, ORDERS, "small");

        rig.stop();
        rig.start(loopback.presented());
        send(context, ORDERS, large);

        assertThat(rig.url()).startsWith("ferrys://");
        assertThat(drain(context, ORDERS).equals(List.of("small", large))).isTrue();
    }

    @Test
    void theHttpPortHasTheSameKeyAndAsksForTheSameCertificates() throws Exception {
        Web web = Web.start(rig, loopback.presented(), elsewhere.trusted());

        assertThat(web.root()).hasScheme("https");
        assertThat(web.over(loopback.trusted(), elsewhere.presented())
                        .get("/metrics")
                        .body())
                .contains("ferry_messages 0");
        assertThat(web.over(loopback.trusted(), elsewhere.presented())
                        .post("/queues/orders/messages", "a".repeat(300_000))
                        .statusCode())
                .isEqualTo(201);
        assertThatThrownBy(() -> web.over(loopback.trusted()).get("/health")).hasCauseInstanceOf(IOException.class);
    }

    @Test
    void theStompPortHasTheSameKey() throws Exception {
        rig.start(loopback.presented(), "stomp=127.0.0.1:0");
        SSLContext tls = Tls.context(
                BrokerUrl.parse(rig.url() + "?" + loopback.trusted()).settings());
        StompClient client = rig.closeLater(
                new StompClient(tls.getSocketFactory().createSocket("127.0.0.1", StompClient.portOf(rig))));
        String large = Texts.padded("large", 1 << 20);

        client.connect().call("SUBSCRIBE", "id:1", "destination:/queue/orders");
        client.send(large, "destination:/queue/orders");

        assertThat(client.receive().text().equals(large)).isTrue();
        client.disconnect();
        assertThat(rig.client(rig.url(), loopback.trusted()).contentOf(ORDERS)).isEmpty();
    }

    @Test
    void aClientWithATrustedCertificateIsAdmitted() throws Exception {
        rig.start(loopback.presented(), elsewhere.trusted());
        Client client = rig.client(rig.url(), loopback.trusted(), elsewhere.presented());

        client.given(ORDERS, "a");

        assertThat(client.contentOf(ORDERS)).containsExactly("a");
    }

    @Test
    void aBrokerWithAnUntrustedCertificateIsRefused() throws Exception {
        rig.start(loopback.presented());

        assertRefused(rig.client(rig.url(), elsewhere.trusted()), "certification path");
        assertRefused(rig.client(rig.url()), "certification path");
    }

    @Test
    void aTrustedCertificateForAnotherHostIsRefused() throws Exception {
        rig.start(elsewhere.presented());

        assertRefused(rig.client(rig.url(), elsewhere.trusted()), "127.0.0.1 found");
    }

    @Test
    void aClientWithNoCertificateOrAnUntrustedOneIsRefused() throws Exception {
        rig.start(loopback.presented(), elsewhere.trusted());

        assertRefused(rig.client(rig.url(), loopback.trusted()), "certificate");
        assertRefused(rig.client(rig.url(), loopback.trusted(), loopback.presented()), "certificate");
    }

    @Test
    void plainTextToATlsPortSaysToWriteFerrys() throws Exception {
        rig.start(loopback.presented());

        assertThatThrownBy(rig.client(rig.url().replace("ferrys", "ferry"), "connectTimeout=0")::context)
                .hasMessageContaining("write ferrys://");
    }

    @Test
    void tlsToAPlainTextPortSaysToWriteFerry() throws Exception {
        rig.start();

        assertThatThrownBy(rig.client(rig.url().replace("ferry", "ferrys"), "connectTimeout=0")::context)
                .hasMessageContaining("write ferry://");
    }

    @Test
    void tlsSettingsAreNeverIgnored() throws Exception {
        assertThatThrownBy(() -> rig.start(loopback.trusted())).hasMessageContaining("Set keyStore");
        assertThatThrownBy(() -> rig.start(loopback.presented() + "-wrong")).hasMessageContaining("keyStorePassword");
        rig.start();

        assertThatThrownBy(() -> rig.client(rig.url(), loopback.trusted()).context())
                .hasMessageContaining("Write ferrys://");
    }

    private static void assertRefused(Client client, String reason) {
        assertThatThrownBy(client::context)
                .isInstanceOf(JMSSecurityRuntimeException.class)
                .hasMessageContaining(reason);
    }
}
