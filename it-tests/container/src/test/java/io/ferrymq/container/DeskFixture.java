package io.ferrymq.container;

import static io.ferrymq.container.app.Patience.await;
import static io.ferrymq.container.app.Post.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.container.desk.Desk;
import io.ferrymq.container.desk.DeskServlet;
import io.ferrymq.container.relays.Relay;
import io.ferrymq.container.server.Names;
import io.ferrymq.container.server.Server;
import io.ferrymq.container.server.Suite;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.BeforeEach;

/** For tests that stay outside the server, deploy beans and adapters to it, and watch through a {@link Desk}. */
abstract class DeskFixture {
    @ArquillianResource
    Server server;

    Desk desk;

    @Deployment(testable = false)
    static WebArchive deskApplication() {
        return Archives.war("desk").addClass(DeskServlet.class);
    }

    @BeforeEach
    void findDesk() {
        desk = new Desk(server.address().resolve("/desk/"), Names.XA_FACTORY);
    }

    static Archive<?> relay(DeclaredBean bean) {
        return Archives.ejbJar(bean.name(), bean.of(Relay.class));
    }

    final void whileDeployed(Archive<?> application, Runnable steps) {
        server.deploy(application);
        try {
            steps.run();
        } finally {
            server.undeploy(application);
        }
    }

    final void redeployAdapter() {
        redeployAdapter(Suite.adapterProperties(Names.ADAPTER));
    }

    final void redeployAdapter(Map<String, String> properties) {
        server.undeployAdapter();
        server.deployAdapter(properties);
    }

    final void deployAdapter() {
        server.deployAdapter(Suite.adapterProperties(Names.ADAPTER));
    }

    final List<String> sendWhile(AtomicBoolean sending, String queue) {
        List<String> sent = new ArrayList<>();
        while (sending.get()) {
            sendMore(sent, queue, 5);
        }
        return sent;
    }

    final void sendMore(List<String> sent, String queue, int count) {
        List<String> texts = numbered(count).stream()
                .map(number -> sent.size() + "+" + number)
                .toList();
        desk.send(queue, texts);
        sent.addAll(texts);
    }

    final List<String> awaitRelayed(String destination, int atLeast) {
        return await().until(() -> desk.texts(Relay.outputOf(destination)), labels -> labels.size() >= atLeast);
    }

    /** A server may roll back what a bean is working on as it is undeployed, so the attempt can be a later one. */
    final void assertRelayedOnce(String queue, List<String> sent) {
        assertEachOnce(desk.texts(Relay.outputOf(queue)), sent);
        assertThat(desk.texts(queue)).isEmpty();
    }

    static void assertEachOnce(List<String> labels, List<String> texts) {
        List<String> labelled = labels.stream()
                .map(label -> label.substring(0, label.indexOf('#')))
                .sorted()
                .toList();
        assertThat(labelled).isEqualTo(texts.stream().sorted().toList());
    }
}
