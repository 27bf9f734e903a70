package io.ferrymq.container;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.container.relays.DefaultRelay;
import java.util.List;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

@ArquillianTest
@EnabledIf("io.ferrymq.container.server.Suite#isManaged")
class DefaultProviderIT extends DeskFixture {

    @Test
    void applicationThatNamesNoProviderUsesFerry() {
        Archive<?> application = Archives.withCdi(Archives.war("unnamed").addClass(DefaultRelay.class));

        server.withDefaultFactory(() -> whileDeployed(application, () -> {
            desk.send(DefaultRelay.QUEUE, List.of("order"));

            assertThat(awaitRelayed(DefaultRelay.QUEUE, 2))
                    .containsExactlyInAnyOrder("context order#1", "factory order#1");
        }));
    }
}
