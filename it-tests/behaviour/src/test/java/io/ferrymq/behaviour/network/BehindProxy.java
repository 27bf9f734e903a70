package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.faults.FaultyProxy;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What most network tests start with: an empty broker, and a proxy that leads to it. */
abstract class BehindProxy {
    @RegisterExtension
    final Rig rig = new Rig();

    FaultyProxy proxy;

    @BeforeEach
    void startBrokerAndProxy() throws Exception {
        rig.start();
        proxy = rig.proxyTo(rig.port());
    }

    Client client(String... settings) {
        return rig.client(proxy.url(), settings);
    }

    /** Keeps clients out until the proxy admits them again, and returns once one of them has noticed. */
    void beginOutage() {
        int before = proxy.attempts();
        proxy.refuse();
        proxy.cut();
        eventually(() -> assertThat(proxy.attempts()).isGreaterThan(before));
    }

    void briefOutage() {
        beginOutage();
        proxy.admit();
    }

    static CompletableFuture<JMSException> failureOf(JMSContext context) {
        CompletableFuture<JMSException> failure = new CompletableFuture<>();
        context.setExceptionListener(failure::complete);
        return failure;
    }
}
