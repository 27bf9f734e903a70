package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.faults.CommandCode;
import io.ferrymq.faults.FaultyProxy;
import io.ferrymq.jms.destination.FerryQueue;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.jms.TransactionRolledBackRuntimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Producers and transacted relays share two connections, and each of them cuts those at random as it works. */
class RandomCutsTest extends BehindProxy {
    private static final int LANES = 4;
    private static final int MESSAGES = 200;
    private static final int BATCH = 4;
    private static final List<String> SENDERS = List.of("plain", "transacted");

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void everyMessageArrivesOnceAndInOrder(long seed) {
        Random seeds = new Random(seed);
        List<JMSContext> connections = List.of(client().context(), client().context());
        List<Background<Void>> workers = new ArrayList<>();
        for (int lane = 0; lane < LANES; lane++) {
            Queue in = new FerryQueue("in." + lane);
            Queue out = new FerryQueue("out." + lane);
            Worker plain = worker(connections, JMSContext.AUTO_ACKNOWLEDGE, seeds);
            Worker transacted = worker(connections, JMSContext.SESSION_TRANSACTED, seeds);
            Worker relay = worker(connections, JMSContext.SESSION_TRANSACTED, seeds);
            workers.add(Background.run(() -> plain.sendOneByOne(in)));
            workers.add(Background.run(() -> transacted.sendInBatches(in)));
            workers.add(Background.run(() -> relay.relay(in, out)));
        }

        workers.forEach(Background::result);

        assertThat(proxy.attempts()).as("connections made").isGreaterThan(10);
        JMSContext auditor = rig.direct().context(JMSContext.DUPS_OK_ACKNOWLEDGE);
        for (int lane = 0; lane < LANES; lane++) {
            List<String> arrived = drain(auditor, new FerryQueue("out." + lane));
            for (String sender : SENDERS) {
                assertThat(arrived)
                        .filteredOn(text -> text.startsWith(sender))
                        .containsExactlyElementsOf(textsFrom(sender));
            }
            assertThat(drain(auditor, new FerryQueue("in." + lane))).isEmpty();
        }
    }

    private Worker worker(List<JMSContext> connections, int sessionMode, Random seeds) {
        JMSContext session = connections.get(seeds.nextInt(connections.size())).createContext(sessionMode);
        return new Worker(rig.closeLater(session), new Random(seeds.nextLong()), proxy);
    }

    private static List<String> textsFrom(String sender) {
        return numbered(MESSAGES).stream().map(number -> sender + " " + number).toList();
    }

    private record Worker(JMSContext context, Random random, FaultyProxy proxy) {
        void sendOneByOne(Queue queue) {
            for (String text : textsFrom("plain")) {
                perhapsCut(CommandCode.SEND);
                send(context, queue, text);
            }
        }

        void sendInBatches(Queue queue) {
            List<String> texts = textsFrom("transacted");
            for (int sent = 0; sent < MESSAGES; sent += commit()) {
                send(context.createProducer(), queue, texts.subList(sent, sent + BATCH));
            }
        }

        void relay(Queue from, Queue to) {
            try (JMSConsumer consumer = context.createConsumer(from)) {
                for (int moved = 0; moved < SENDERS.size() * MESSAGES; moved += commit()) {
                    send(context.createProducer(), to, take(consumer, BATCH));
                }
            }
        }

        /** Returns how many messages were committed. */
        private int commit() {
            perhapsCut(CommandCode.COMMIT);
            try {
                context.commit();
                return BATCH;
            } catch (TransactionRolledBackRuntimeException e) {
                return 0;
            }
        }

        private void perhapsCut(CommandCode next) {
            int die = random.nextInt(60);
            if (die == 0) {
                proxy.cut();
            } else if (die <= 2) {
                var unused = (die == 1 ? Loss.REQUEST : Loss.REPLY).plan(proxy, next);
            }
        }
    }
}
