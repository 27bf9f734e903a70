package io.ferrymq.behaviour.crash;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.ChildJvm;
import io.ferrymq.behaviour.fixture.OneLinkIsEnough;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.jms.destination.FerryQueue;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.jms.XAJMSContext;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** A broker and its clients under a long mixed load with connection faults, while old messages make it keep reclaiming. */
@EnabledIfSystemProperty(named = "soak.minutes", matches = "\\d+")
@OneLinkIsEnough
class SoakTest {
    private static final int SAMPLES = 60;
    private static final Queue OLD = new FerryQueue("old");
    private static final List<String> OLD_TEXTS = numbered(1000, 1000);

    /** An abandoned branch holds its messages until the next recovery, and a silent connection until it is ended. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

    @Test
    @Timeout(value = 7, unit = TimeUnit.DAYS)
    void heapThreadsFileHandlesAndDiskStayFlatAndNoMessageWaitsLong(@TempDir Path data) throws Exception {
        Duration interval = Duration.ofMinutes(Long.getLong("soak.minutes")).dividedBy(SAMPLES);
        try (BrokerProcess broker = new BrokerProcess(data).withHeap("128m").start();
                FerryConnectionFactory direct = new FerryConnectionFactory(broker.url());
                JMSContext context = direct.createContext();
                XAJMSContext manager = direct.createXAContext();
                Network network = new Network(broker.port(), new Random(1));
                Clients clients = new Clients(40, network::urlFor);
                ChildJvm visitor = new ChildJvm(Visitor.class, List.of(), broker.url())) {
            Clients.prepare(context);
            send(context.createProducer(), OLD, OLD_TEXTS);
            Gauges ofBroker = new Gauges("broker", broker.pid());
            List<Gauges> all =
                    List.of(ofBroker, new Gauges("load", clients.start()), new Gauges("visitor", visitor.pid()));
            Instant start = Instant.now();
            for (int sample = 1; sample <= SAMPLES; sample++) {
                do {
                    clients.awaitProgress(500);
                    clients.recover(manager);
                    network.strike();
                } while (Instant.now().isBefore(start.plus(interval.multipliedBy(sample))));
                for (Gauges gauges : all) {
                    gauges.sample();
                }
                ofBroker.add("disk, MiB", bytesIn(data) >> 20);
            }
            Duration longestWait = clients.audit.longestWait();
            assertThat(visitor.isAlive()).isTrue();
            visitor.kill();
            clients.killOldest();
            network.close();
            broker.killAndRestart();

            String summary = clients.verify(direct, network.connectionsOf(Role.AUTOMATIC_LISTENER));
            System.out.println(network.faults() + " connection faults: " + summary + "; longest wait " + longestWait);
            assertThat(drain(context, OLD)).isEqualTo(OLD_TEXTS);
            assertThat(longestWait).isLessThan(LONGEST_WAIT);
            SoftAssertions.assertSoftly(softly -> all.forEach(gauges -> gauges.checkFlat(softly)));
        }
    }

    private static long bytesIn(Path directory) {
        return Stream.of(directory.toFile().listFiles()).mapToLong(File::length).sum();
    }
}
