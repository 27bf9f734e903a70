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
import org.junit.jupiter.api.condition.EnabledIf;

@ArquillianTest
@EnabledIf("io.ferrymq.container.server.Suite#hasTimeForLongTests")
public class LeaksIT extends DeskFixture {
    private static final String ADAPTER_CLASS = "io.ferrymq.ra.FerryResourceAdapter/";
    private static final String BEAN_CLASS = StoringRelay.class.getName() + "/";

    /**
     * A thread that the server starts for itself inherits the class loaders of whoever happened to be calling. That keeps
     * a few, while a leak would keep all twenty.
     */
    private static final int MOST_KEPT_BY_THE_SERVER = 3;

    @Test
    void afterTwentyRedeploymentsUnderLoadTheApplicationsClassLoadersCanBeCollected() {
        List<String> before = redeployTwentyTimes("leaks", BEAN_CLASS, () -> {});

        await().until(() -> liveBeside(before, BEAN_CLASS), live -> live <= MOST_KEPT_BY_THE_SERVER);
    }

    @Test
    void afterTwentyRedeploymentsUnderLoadTheAdaptersClassLoadersCanBeCollected() {
        List<String> before = redeployTwentyTimes("adapterLeaks", ADAPTER_CLASS, this::redeployAdapter);

        await().until(() -> liveBeside(before, ADAPTER_CLASS), live -> live <= 1 + MOST_KEPT_BY_THE_SERVER);
    }

    /**
     * Returns the copies of the class that were live after a first round, which sets the server up. With a remote broker,
     * messages are missed if any start of the adapter dials another.
     */
    private List<String> redeployTwentyTimes(String queue, String className, Runnable beforeEachRound) {
        Archive<?> beans =
                Archives.war("leaks", onQueue(queue).of(StoringRelay.class).with("maxSessions", 2));
        List<String> sent = new ArrayList<>();
        Runnable round = () -> {
            beforeEachRound.run();
            int relayed = desk.texts(Relay.outputOf(queue)).size();
            sendMore(sent, queue, 100);
            whileDeployed(beans, () -> awaitRelayed(queue, relayed + 1));
        };
        round.run();
        List<String> before = desk.liveClasses(className);

        for (int i = 0; i < 20; i++) {
            round.run();
        }

        whileDeployed(beans, () -> {
            awaitRelayed(queue, sent.size());
            assertThat(desk.liveClasses(className)).as("the deployed copy").isNotEmpty();
        });
        assertRelayedOnce(queue, sent);
        return before;
    }

    private long liveBeside(List<String> before, String name) {
        return desk.liveClasses(name).stream()
                .filter(live -> !before.contains(live))
                .count();
    }
}
