package io.ferrymq.container;

import static io.ferrymq.container.DeclaredBean.onQueue;
import static io.ferrymq.container.app.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.container.relays.Relay;
import io.ferrymq.container.relays.StoringRelay;
import java.util.ArrayList;
import java.util.List;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.Test;

@ArquillianTest
public class LeaksIT extends DeskFixture {
    private static final String ADAPTER_CLASS = "io.ferrymq.ra.FerryResourceAdapter/";
    private static final String BEAN_CLASS = StoringRelay.class.getName() + "/";

    /**
     * A thread that the server starts for itself inherits the class loaders of whoever happened to be calling. That keeps
     * a few, while a leak would keep all twenty.
     */
    private static final int MOST_KEPT_BY_THE_SERVER = 3;

    private final Archive<?> beans =
            Archives.war("leaks", onQueue("leaks").of(StoringRelay.class).with("maxSessions", 2));
    private final List<String> sent = new ArrayList<>();

    @Test
    void afterTwentyRedeploymentsUnderLoadTheClassLoadersCanBeCollected() {
        redeployUnderLoad();
        List<String> adaptersBefore = desk.liveClasses(ADAPTER_CLASS);
        List<String> beansBefore = desk.liveClasses(BEAN_CLASS);

        for (int round = 0; round < 20; round++) {
            redeployUnderLoad();
        }

        whileDeployed(beans, () -> {
            awaitRelayed("leaks", sent.size());
            assertThat(liveBeside(beansBefore, BEAN_CLASS))
                    .as("the deployed bean")
                    .isPositive();
            assertThat(liveBeside(adaptersBefore, ADAPTER_CLASS))
                    .as("the deployed adapter")
                    .isPositive();
        });
        assertRelayedOnce("leaks", sent);
        await().until(() -> liveBeside(beansBefore, BEAN_CLASS), live -> live <= MOST_KEPT_BY_THE_SERVER);
        await().until(() -> liveBeside(adaptersBefore, ADAPTER_CLASS), live -> live <= 1 + MOST_KEPT_BY_THE_SERVER);
    }

    private void redeployUnderLoad() {
        redeployAdapter();
        int before = desk.texts(Relay.outputOf("leaks")).size();
        sendMore(sent, "leaks", 100);
        whileDeployed(beans, () -> awaitRelayed("leaks", before + 1));
    }

    private long liveBeside(List<String> before, String name) {
        return desk.liveClasses(name).stream()
                .filter(live -> !before.contains(live))
                .count();
    }
}
