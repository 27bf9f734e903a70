package io.ferrymq.behaviour.bridge;

import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.behaviour.fixture.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.DirectLinks;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.faults.CommandCode;
import io.ferrymq.faults.FaultyProxy;
import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.message.Address;
import jakarta.jms.JMSContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Exactly once in ferry.jar, with the link to the provider cut at each step of a commit. That provider is a Ferry. */
class ForeignRecoveryTest {
    private static final List<Function<FaultyProxy, CompletableFuture<Void>>> CUTS = List.of(
            proxy -> proxy.cutBefore(CommandCode.PREPARE),
            proxy -> proxy.cutBeforeReplyTo(CommandCode.PREPARE),
            proxy -> proxy.cutBefore(CommandCode.FINISH),
            proxy -> proxy.cutBeforeReplyTo(CommandCode.FINISH));

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"push", "pull"})
    void eachMessageArrivesOnceAndNothingStaysInDoubt(String direction) throws Exception {
        Path file = directory.resolve("ferry.properties");
        try (BrokerProcess provider = new BrokerProcess(directory.resolve("far")).start();
                FaultyProxy proxy = new FaultyProxy(provider.port());
                BrokerProcess bridging = new BrokerProcess(directory.resolve("near"), "--config", file.toString())) {
            List<String> lines =
                    new ArrayList<>(ForeignBridgeTest.linesFor(proxy.url() + "?reconnectTimeout=0&connectTimeout=0"));
            lines.add("bridge.old." + direction + " = queue:orders");
            Files.write(file, lines);
            bridging.start();
            BrokerProcess source = direction.equals("push") ? bridging : provider;
            BrokerProcess target = direction.equals("push") ? provider : bridging;

            for (int step = 0; step < CUTS.size(); step++) {
                CompletableFuture<Void> cut = CUTS.get(step).apply(proxy).thenRun(proxy::refuse);
                try (JMSContext context = new FerryConnectionFactory(source.url()).createContext()) {
                    Texts.send(context, context.createQueue("orders"), Integer.toString(step));
                }
                resultOf(cut);
                // Only the log then knows that the provider's branch must commit.
                if (step == 2) {
                    bridging.killAndRestart();
                }
                proxy.admit();
                awaitSettled(source, 0);
                awaitSettled(target, step + 1);
            }

            try (JMSContext context = new FerryConnectionFactory(target.url()).createContext()) {
                assertThat(Texts.browse(context, context.createQueue("orders"))).isEqualTo(Texts.numbered(CUTS.size()));
            }
            assertThat(bridging.output()).doesNotContain("ARJUNA");
        }
    }

    private static void awaitSettled(BrokerProcess broker, long depth) throws Exception {
        try (Link link = DirectLinks.open(broker.url())) {
            Administration administration = Administration.of(link);
            administration.create(Address.queue("orders"));
            eventually(() -> {
                assertThat(link.preparedBranches()).isEmpty();
                assertThat(administration.backlog(BacklogId.queue("orders")).depth())
                        .isEqualTo(depth);
            });
        }
    }
}
