package io.ferrymq.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedPayaraTest {
    private static final int PORT = Loopback.freePort();
    private static EmbeddedPayara payara;

    @BeforeAll
    static void start(@TempDir Path instanceFolder) {
        payara = EmbeddedPayara.start(PORT, instanceFolder);
    }

    @AfterAll
    static void stop() {
        payara.close();
    }

    @Test
    void servesAnApplicationUntilItIsUndeployed(@TempDir Path application) throws Exception {
        Files.createDirectory(application.resolve("WEB-INF"));
        Files.writeString(application.resolve("hello.txt"), "hello");

        payara.deploy(application, "--name=greeter", "--contextroot=greeter");
        assertThat(get("/greeter/hello.txt").body()).isEqualTo("hello");

        payara.undeploy("greeter");
        assertThat(get("/greeter/hello.txt").statusCode()).isEqualTo(404);
    }

    @Test
    void failedDeploymentThrowsTheServersMessage(@TempDir Path application) throws Exception {
        Files.writeString(Files.createDirectory(application.resolve("WEB-INF")).resolve("web.xml"), "<web-app");

        assertThatThrownBy(() -> payara.deploy(application))
                .isInstanceOf(PayaraException.class)
                .hasMessageContaining("WEB-INF/web.xml");
    }

    @Test
    void servicesThatReachTheNetworkAreOff() {
        assertThat(payara.asadmin("get", "configs.config.server-config.*"))
                .contains("phone-home-runtime-configuration.enabled=false")
                .contains("jms-service.type=DISABLED")
                .contains("hazelcast-config-specific-configuration.enabled=false");
    }

    @Test
    void refusesAPortThatIsTaken(@TempDir Path instanceFolder) {
        assertThatThrownBy(() -> EmbeddedPayara.start(PORT, instanceFolder))
                .hasMessageContaining("Cannot listen on 127.0.0.1:" + PORT);
    }

    private static HttpResponse<String> get(String path) throws Exception {
        URI uri = URI.create("http://" + Loopback.ADDRESS + ":" + PORT + path);
        return HttpClient.newHttpClient()
                .send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString());
    }
}
