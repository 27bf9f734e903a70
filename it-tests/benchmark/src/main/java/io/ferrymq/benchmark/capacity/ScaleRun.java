package io.ferrymq.benchmark.capacity;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.peers.Link;
import io.ferrymq.benchmark.wire.BrokerProcess;
import io.ferrymq.benchmark.wire.Provider;
import io.ferrymq.benchmark.wire.Variant;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The JVM of the clients, which starts a broker for each {@link Strain}. */
public final class ScaleRun {
    private static final List<String> HEAP = List.of("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch");
    private static final Duration WARM_UP = Duration.ofSeconds(5);
    private static final int RECLAIMING_SECONDS = 8;
    private static final int OLD_MESSAGES = 10;

    private ScaleRun() {}

    public static void main(String[] arguments) {
        ChildJvm.exitAfter(() -> {
            Options options = new Options(System.getProperties());
            for (Strain strain : ScaleSuite.chosenIn(options)) {
                Path directory = ChildJvm.dataDirectory().resolve("broker");
                try (BrokerProcess broker = new BrokerProcess(Variant.FERRY, options, HEAP, directory)) {
                    measure(strain, broker);
                }
            }
        });
    }

    private static void measure(Strain strain, BrokerProcess broker)
            throws IOException, InterruptedException, JMSException {
        ConnectionFactory factory =
                Provider.of(Variant.FERRY, Link.TCP, broker.awaitPort()).usual();
        try (Connection connection = factory.createConnection()) {
            Session session = Shipment.sessionOn(connection);
            Shipment old = new Shipment(OLD_MESSAGES);
            old.send(session, "old");
            for (Clock clock = new Clock(); clock.millis() < WARM_UP.toMillis(); ) {
                strain.apply(factory, session, strain.sizes().get(0));
            }
            for (int size : strain.sizes()) {
                ChildJvm.report(strain.rowAt(size), strain.apply(factory, session, size));
            }
            TimeUnit.SECONDS.sleep(RECLAIMING_SECONDS);
            ChildJvm.report(ScaleSuite.DISK_LEFT, (double) broker.diskBytes() / (1 << 20));
            old.receive(session, "old");
        }
    }
}
