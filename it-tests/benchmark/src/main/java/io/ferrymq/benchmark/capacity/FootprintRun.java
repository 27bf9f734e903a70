package io.ferrymq.benchmark.capacity;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.measure.Median;
import io.ferrymq.benchmark.peers.Link;
import io.ferrymq.benchmark.wire.BrokerProcess;
import io.ferrymq.benchmark.wire.Provider;
import io.ferrymq.benchmark.wire.Variant;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The JVM of one variant's clients, which also starts and kills its broker. */
public final class FootprintRun {
    private static final List<String> SMALL_HEAP = List.of("-Xmx256m");
    private static final int STARTS = 5;
    private static final int WARM_UP_MESSAGES = 50_000;
    private static final int MILLION = 1_000_000;
    private static final int IDLE_SECONDS = 3;
    private static final String QUEUE = "backlog";

    private final Options options = new Options(System.getProperties());
    private final Variant variant;

    private FootprintRun(Variant variant) {
        this.variant = variant;
    }

    public static void main(String[] arguments) {
        ChildJvm.exitAfter(() -> {
            FootprintRun run = new FootprintRun(Variant.labelled(arguments[0]));
            run.warmUpTheClient();
            if (run.isChosen(FootprintSuite.START, FootprintSuite.IDLE)) {
                run.measureStart();
            }
            if (run.isChosen(FootprintSuite.FILL, FootprintSuite.RESTART, FootprintSuite.DRAIN)) {
                run.measureBacklog();
            }
        });
    }

    private boolean isChosen(String... rows) {
        return options.picksAny("rows", List.of(rows));
    }

    private void warmUpTheClient() throws IOException, InterruptedException, JMSException {
        try (BrokerProcess broker = newBroker();
                Connection connection = connect(broker)) {
            passThrough(connection, WARM_UP_MESSAGES);
        }
    }

    private void measureStart() throws IOException, InterruptedException, JMSException {
        double[] millis = new double[STARTS];
        double[] mebibytes = new double[STARTS];
        for (int start = 0; start < STARTS; start++) {
            Clock clock = new Clock();
            try (BrokerProcess broker = newBroker();
                    Connection connection = connect(broker)) {
                passThrough(connection, 1);
                millis[start] = clock.millis();
                TimeUnit.SECONDS.sleep(IDLE_SECONDS);
                mebibytes[start] = (double) broker.residentBytes() / (1 << 20);
            }
        }
        ChildJvm.report(FootprintSuite.START, median(millis));
        ChildJvm.report(FootprintSuite.IDLE, median(mebibytes));
    }

    private void measureBacklog() throws IOException, InterruptedException, JMSException {
        Shipment shipment = new Shipment(MILLION);
        try (BrokerProcess broker = newBroker()) {
            try (Connection connection = connect(broker)) {
                Clock filling = new Clock();
                shipment.send(Shipment.sessionOn(connection), QUEUE);
                ChildJvm.report(FootprintSuite.FILL, filling.perSecond(MILLION));
            }
            broker.kill();
            Clock restarting = new Clock();
            broker.restart();
            try (Connection connection = connect(broker)) {
                Session session = Shipment.sessionOn(connection);
                MessageConsumer consumer = session.createConsumer(session.createQueue(QUEUE));
                shipment.receiveOne(session, consumer);
                ChildJvm.report(FootprintSuite.RESTART, restarting.millis());
                Clock draining = new Clock();
                shipment.receiveRest(session, consumer);
                ChildJvm.report(FootprintSuite.DRAIN, draining.perSecond(MILLION));
            }
        }
    }

    private BrokerProcess newBroker() throws IOException {
        return new BrokerProcess(
                variant, options, SMALL_HEAP, ChildJvm.dataDirectory().resolve("broker"));
    }

    private Connection connect(BrokerProcess broker) throws IOException, InterruptedException, JMSException {
        return Provider.of(variant, Link.TCP, broker.awaitPort()).usual().createConnection();
    }

    private static void passThrough(Connection connection, int count) throws JMSException {
        Shipment shipment = new Shipment(count);
        Session session = Shipment.sessionOn(connection);
        shipment.send(session, QUEUE);
        shipment.receive(session, QUEUE);
    }

    private static double median(double[] figures) {
        return Median.of(Arrays.stream(figures)).orElseThrow();
    }
}
