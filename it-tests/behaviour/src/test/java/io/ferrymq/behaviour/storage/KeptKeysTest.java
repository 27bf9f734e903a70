package io.ferrymq.behaviour.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.TestBroker;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.broker.backup.Backups;
import io.ferrymq.broker.salvage.Salvage;
import jakarta.jms.JMSContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of idempotency keys when a broker's data is copied. */
class KeptKeysTest extends Behaviour {
    private static final Backups.Listener LISTENER = (stage, bytes, totalBytes) -> {};

    @RegisterExtension
    final TestBroker copy = new TestBroker();

    private final List<String> lines = new ArrayList<>();

    @Test
    void aRestoredBrokerKnowsTheKeysOfItsMomentAndNoLaterOnes(@TempDir Path scratch) throws Exception {
        send(broker, "consumed");
        assertThat(contentOf(ORDERS)).containsExactly("consumed");
        Backups.take(broker.administration(), scratch.resolve("backup"), LISTENER);
        send(broker, "later");
        broker.restart();

        Backups.restore(scratch.resolve("backup"), copy.directory().path(), LISTENER);
        send(copy, "consumed", "later");

        assertThat(Texts.drain(copy.context(), ORDERS)).containsExactly("later");
    }

    @Test
    void aSalvageThatLosesNothingKeepsThem() throws Exception {
        send(broker, "a", "b");
        broker.restart();

        assertThat(salvage()).isTrue();
        send(copy, "a", "b");

        assertThat(lines).contains("Holds: 2 idempotency keys");
        assertThat(Texts.drain(copy.context(), ORDERS)).containsExactly("a", "b");
    }

    @Test
    void aMessageThatASalvageLosesCanBeSentAgain() throws Exception {
        send(broker, "the damaged one");
        broker.restart();
        Path segment = broker.directory().path().resolve("0000000000.log");
        String bytes = Files.readString(segment, ISO_8859_1);
        Files.writeString(segment, Directories.flip(bytes, bytes.lastIndexOf("damaged"), 1), ISO_8859_1);

        assertThat(salvage()).isFalse();
        send(copy, "the damaged one");

        assertThat(lines).anyMatch(line -> line.startsWith("Lost: 1 idempotency key"));
        assertThat(Texts.drain(copy.context(), ORDERS)).containsExactly("the damaged one");
    }

    private boolean salvage() throws Exception {
        return Salvage.copy(broker.directory().path(), copy.directory().path(), lines::add);
    }

    /** Each text is its own key. */
    private static void send(TestBroker target, String... texts) {
        try (JMSContext context = target.context()) {
            for (String text : texts) {
                context.createProducer()
                        .setProperty("JMS_FerryIdempotencyKey", text)
                        .send(ORDERS, text);
            }
        }
    }
}
