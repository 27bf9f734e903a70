package io.ferrymq.behaviour.crash;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static jakarta.jms.JMSContext.CLIENT_ACKNOWLEDGE;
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
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Kills a JVM that runs a broker, with {@code kill -9}, and looks at what it leaves. */
class KillTest extends Behaviour {
    private static final int ROUNDS = 4;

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

    @Test
    void underEveryKindOfLoadLosesNothingRepeatsNothingAndKeepsPreparedBranches() throws Exception {
        Random random = new Random(1);
        Clients.prepare(broker.context());
        try (Clients clients = new Clients(1, role -> broker.directory().url() + "?memoryBudget=1MiB")) {
            for (int round = 0; round < ROUNDS; round++) {
                broker.restart();
                Path oldest = broker.directory().segments().get(0);
                clients.start();
                clients.awaitAbandonedBranches();
                clients.await(() -> Files.notExists(oldest));
                clients.awaitProgress(random.nextInt(300));
                clients.killOldest();
                clients.recover(broker.xaContext());
            }

            System.out.println(clients.verify(broker.factory(), ROUNDS));
        }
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
}
