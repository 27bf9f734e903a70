package io.ferrymq.behaviour.crash;

import io.ferrymq.behaviour.fixture.ChildJvm;
import io.ferrymq.faults.Namespaces;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@link ClusterChaos} in a network of its own. */
@EnabledIfSystemProperty(named = "cluster.faults", matches = "\\d+", disabledReason = "It needs Linux and ip.")
class ClusterChaosTest {

    @Test
    @Timeout(value = 12, unit = TimeUnit.HOURS)
    void nothingIsLostRepeatedOrOutOfOrder(@TempDir Path root) throws Exception {
        try (ChildJvm chaos = new ChildJvm(
                Namespaces.LAUNCHER,
                ClusterChaos.class,
                List.of(),
                root.toString(),
                System.getProperty("cluster.faults"),
                System.getProperty("chaos.seed", "1"))) {
            System.out.println(chaos.awaitSuccess());
        }
    }
}
