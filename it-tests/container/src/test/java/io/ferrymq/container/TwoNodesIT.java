package io.ferrymq.container;

import static io.ferrymq.container.DeclaredBean.onTopic;
import static io.ferrymq.container.app.Post.numbered;

import io.ferrymq.container.relays.Relay;
import io.ferrymq.container.server.Names;
import io.ferrymq.container.server.Server;
import io.ferrymq.container.server.Suite;
import java.util.List;
import java.util.stream.Stream;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** One application on two servers, which share a broker. */
@ArquillianTest
@Tag(Names.REMOTE_BROKER)
@EnabledIf("io.ferrymq.container.server.Suite#isManaged")
class TwoNodesIT extends DeskFixture {
    private static final List<String> SHARED = List.of("sharedOnRequest", "sharedByDefault");
    private static final String EACH = "toEachNode";

    private final List<String> texts = numbered(50);

    @Test
    void nodesShareATopicBeansMessagesOrEachGetThemAllAsTheBeanChooses() {
        try (Server second = Suite.startServer("second")) {
            second.deploy(beans());
            whileDeployed(beans(), () -> {
                Stream.concat(SHARED.stream(), Stream.of(EACH)).forEach(topic -> desk.publish(topic, texts));

                assertEachOnce(awaitRelayed(EACH, 2 * texts.size()), twice());
                SHARED.forEach(topic -> assertEachOnce(awaitRelayed(topic, texts.size()), texts));
            });

            // The other node carries on alone, which shows that it has the same subscriptions.
            for (String topic : SHARED) {
                desk.publish(topic, texts);
                assertEachOnce(awaitRelayed(topic, 2 * texts.size()), twice());
            }
        }
    }

    private List<String> twice() {
        return Stream.concat(texts.stream(), texts.stream()).toList();
    }

    private static Archive<?> beans() {
        return Archives.war(
                "nodes",
                onTopic(SHARED.get(0)).of(Relay.class).with("shareSubscriptions", true),
                onTopic(SHARED.get(1)).of(Relay.class).with("subscriptionDurability", "Durable"),
                onTopic(EACH).of(Relay.class).with("subscriptionName", "nodes"));
    }
}
