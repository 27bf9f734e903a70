package io.ferrymq.container;

import static io.ferrymq.container.DeclaredBean.named;
import static io.ferrymq.container.DeclaredBean.onQueue;
import static io.ferrymq.container.app.Listener.ALWAYS;
import static io.ferrymq.container.app.Listener.THROWS;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.container.app.Journal;
import io.ferrymq.container.app.Post;
import java.util.List;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** Activation properties that let one archive serve several places, and those of beans written for other adapters. */
@ArquillianTest
public class PortabilityIT {
    @Deployment
    public static WebArchive application() {
        return Archives.war(
                "portability",
                named("property").with("destination", "java${java.specification.version}"),
                named("variable")
                        .with("destination", "${env.FERRY_NO_SUCH_VARIABLE:fallback}")
                        .with("messageSelector", "path = '${env.PATH}'"),
                named("artemis")
                        .with("destination", "topic://artemis")
                        .with("useJNDI", false)
                        .with("maxSession", 2)
                        .with("subscriptionDurability", "Durable")
                        .with("subscriptionName", "ported")
                        .with("clientID", "shop")
                        .with("shareSubscriptions", true)
                        .with("consumerWindowSize", 0)
                        .with("hA", true),
                named("activeMq")
                        .with("destination", "activeMq?consumer.prefetchSize=1")
                        .with("destinationType", "jakarta.jms.Queue")
                        .with("maximumRedeliveries", 2)
                        .with("initialRedeliveryDelay", 1)
                        .with("maximumRedeliveryDelay", -1)
                        .with("useExponentialBackOff", true)
                        .with("maxMessagesPerSessions", 1),
                named("activeMqWildcard").with("destination", "wild.>").with("destinationType", "jakarta.jms.Topic"),
                onQueue("openMq")
                        .with("endpointExceptionRedeliveryAttempts", 1)
                        .with("endpointExceptionRedeliveryInterval", 1)
                        .with("endpointPoolMaxSize", 4)
                        .with("endpointPoolSteadySize", 1)
                        .with("sendUndeliverableMsgsToDMQ", true));
    }

    @Test
    void aValueMayUseASystemProperty() {
        String queue = "java" + System.getProperty("java.specification.version");
        Post.XA.send(queue, "found");

        assertThat(Journal.awaitLabels(queue, 1)).containsExactly("found#1");
    }

    @Test
    void aValueMayUseAnEnvironmentVariableOrItsDefault() {
        Post.XA.send("fallback", List.of("other"), Map.of("path", "${env.PATH}"));
        Post.XA.send("fallback", List.of("found"), Map.of("path", System.getenv("PATH")));

        assertThat(Journal.awaitLabels("fallback", 1)).containsExactly("found#1");
        assertThat(Post.XA.texts("fallback")).containsExactly("other");
    }

    @Test
    void aBeanForArtemisRuns() {
        Post.XA.publish("artemis", List.of("news"), Map.of());

        assertThat(Journal.awaitLabels("artemis", 1)).containsExactly("news#1");
    }

    @Test
    void aBeanForActiveMqKeepsItsRedeliveryLimitAndItsWildcard() {
        Post.XA.send("activeMq", List.of("poison"), Map.of(THROWS, ALWAYS));
        Post.XA.publish("wild.and.deep", List.of("news"), Map.of());

        Post.XA.awaitOne("DLQ.activeMq");
        assertThat(Journal.awaitLabels("activeMq", 3)).containsExactly("poison#1", "poison#2", "poison#3");
        assertThat(Journal.awaitLabels("wild.and.deep", 1)).containsExactly("news#1");
    }

    @Test
    void aBeanForOpenMqKeepsItsRedeliveryLimit() {
        Post.XA.send("openMq", List.of("poison"), Map.of(THROWS, ALWAYS));

        Post.XA.awaitOne("DLQ.openMq");
        assertThat(Journal.awaitLabels("openMq", 2)).containsExactly("poison#1", "poison#2");
    }
}
