package io.ferrymq.behaviour.crash;

import io.ferrymq.behaviour.fixture.OneLinkIsEnough;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.XAJMSContext;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Kills a broker's process and its clients' at random, and breaks the connections between them meanwhile. */
@OneLinkIsEnough
class ChaosTest {
    private static final int KILLS = Integer.getInteger("chaos.kills", 4);
    private static final int FAULTS = Integer.getInteger("chaos.faults", 40);
    private static final long SEED = Long.getLong("chaos.seed", 1);

    @Test
    @Timeout(value = 12, unit = TimeUnit.HOURS)
    void nothingIsLostAndNothingRepeatedBeyondThePromises(@TempDir Path data) throws Exception {
        Random random = new Random(SEED);
        try (BrokerProcess broker = new BrokerProcess(data, "--memoryBudget", "1MiB").start();
                FerryConnectionFactory direct = new FerryConnectionFactory(broker.url());
                XAJMSContext manager = direct.createXAContext();
                Network network = new Network(broker.port(), random);
                Clients clients = new Clients(10, network::urlFor)) {
            Clients.prepare(manager);
            clients.start();
            clients.start();
            for (int kill = 1; kill <= KILLS; kill++) {
                do {
                    clients.awaitProgress(random.nextInt(1, 60));
                    network.strike();
                } while (network.faults() < (long) FAULTS * kill / KILLS);
                clients.awaitProgress(random.nextInt(1, 600));
                if (kill % 2 == 0) {
                    broker.killAndRestart();
                } else {
                    clients.killOldest();
                    clients.start();
                }
                clients.recover(manager);
            }
            clients.killOldest();
            clients.killOldest();
            network.close();
            broker.killAndRestart();

            String summary = clients.verify(direct, network.connectionsOf(Role.AUTOMATIC_LISTENER));
            System.out.println(KILLS + " kills and " + network.faults() + " connection faults: " + summary);
        }
    }
}
