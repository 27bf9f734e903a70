package io.ferrymq.behaviour.crash;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static jakarta.jms.JMSContext.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.DUPS_OK_ACKNOWLEDGE;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.ChildJvm;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Kills a JVM that runs a broker, with {@code kill -9}, and looks at what it leaves. */
class KillTest extends Behaviour {
    private static final int ROUNDS = Integer.getInteger("kills", 5);

    /** Uses each way to send and receive outside a transaction. */
    static final class Acknowledging {
        public static void main(String[] arguments) throws IOException {
            FerryConnectionFactory factory = new FerryConnectionFactory(arguments[0]);
            JMSContext automatic = factory.createContext();
            send(automatic.createProducer(), ORDERS, numbered(5));
            send(automatic.createProducer(), INVOICES, numbered(3));
            automatic.createSharedDurableConsumer(PRICES, "audit");

            JMSContext explicit = factory.createContext(CLIENT_ACKNOWLEDGE);
            JMSConsumer invoices = explicit.createConsumer(INVOICES);
            next(invoices);
            explicit.acknowledge();
            next(invoices);
            take(automatic.createConsumer(ORDERS), 3);
            System.out.println("ready");
            ChildJvm.awaitKill();
        }
    }

    private final Audit audit = new Audit();

    @Test
    void underTransactedAndXaLoadLosesNothingRepeatsNothingAndKeepsPreparedBranches() throws Exception {
        Random random = new Random(1);
        for (int round = 1; round <= ROUNDS; round++) {
            loadAndKill(round, random.nextInt(300));
            audit.recover(broker.xaContext());
            audit.check(broker.context());
            if (round == ROUNDS) {
                System.out.println(ROUNDS + " kills, " + audit + ", segments "
                        + broker.directory().segments());
            }
            broker.restart();
        }

        JMSContext context = broker.context(DUPS_OK_ACKNOWLEDGE);
        assertThat(drain(context, Load.WAITING).size()
                        + drain(context, Load.DONE).size())
                .isEqualTo(audit.messageCount());
    }

    @Test
    void repeatsAtMostTheLastAutomaticMessageAndMarksWhatMayHaveBeenSeen() throws Exception {
        try (ChildJvm child =
                new ChildJvm(Acknowledging.class, List.of(), broker.directory().url())) {
            child.awaitLine("ready");
            child.kill();
        }

        assertThat(contentOf(ORDERS)).isIn(List.of("3", "4"), List.of("2", "3", "4"));
        assertThat(takeCounted(broker.context().createConsumer(INVOICES), 1)).containsExactly("1#2");
        given(PRICES, "new");
        assertThat(takeCounted(broker.context().createSharedDurableConsumer(PRICES, "audit"), 1))
                .containsExactly("new#1");
    }

    /** Kills some reports after a sender and a mover have each left a branch in doubt and a segment has been reclaimed. */
    private void loadAndKill(int round, int furtherReports) throws IOException {
        String url = broker.directory().url() + "?memoryBudget=1MiB";
        try (ChildJvm child = new ChildJvm(Load.class, List.of(), url, Integer.toString(round))) {
            awaitReport(child, report -> report.stage() == Stage.ABANDONED && !report.isMove());
            Path oldest = broker.directory().segments().get(0);
            awaitReport(child, report -> report.stage() == Stage.ABANDONED && report.isMove());
            awaitReport(child, report -> Files.notExists(oldest));
            for (int i = 0; i < furtherReports; i++) {
                awaitReport(child, report -> true);
            }
            child.kill();
            for (String line = child.readLine(); line != null; line = child.readLine()) {
                Report.parse(line).ifPresent(audit::note);
            }
        }
    }

    private void awaitReport(ChildJvm child, Predicate<Report> wanted) throws IOException {
        child.awaitLine(line -> {
            Optional<Report> report = Report.parse(line);
            report.ifPresent(audit::note);
            return report.filter(wanted).isPresent();
        });
    }
}
