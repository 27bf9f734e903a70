package io.ferrymq.behaviour.embedded;

import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Waits.resultOf;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Behaviour;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class DamageTest extends Behaviour {
    private static final String VICTIM = "the message to damage";

    @Test
    void damageInSealedDataStopsTheStartWithTheFileAndOffset() throws Exception {
        given(ORDERS, "before", VICTIM, "after");
        broker.restart();
        Path segment = flipABitOfTheVictim();

        assertThatThrownBy(broker::connection)
                .isInstanceOf(JMSException.class)
                .hasMessageContaining(segment + " is damaged at offset ");

        flipABitOfTheVictim();
        assertThat(contentOf(ORDERS)).containsExactly("before", VICTIM, "after");
    }

    @Test
    void damageThatAConsumerFindsStopsTheBrokerAndEveryConnectionIsTold() throws Exception {
        broker.restartWith("memoryBudget=0");
        CompletableFuture<JMSException> told = new CompletableFuture<>();
        JMSContext bystander = broker.context();
        bystander.setExceptionListener(told::complete);
        JMSConsumer idle = bystander.createConsumer(INVOICES);
        Background<Throwable> waiting =
                Background.call(() -> catchThrowable(idle::receive)).awaitBlocked();
        given(ORDERS, VICTIM, "after");
        JMSConsumer consumer = broker.context().createConsumer(ORDERS);
        String finding = flipABitOfTheVictim() + " is damaged at offset ";

        assertThatThrownBy(consumer::receive).hasMessageContaining(finding);
        assertThat(resultOf(told)).hasMessageContaining(finding);
        assertThat(waiting.result()).hasMessageContaining(finding);
        assertThatThrownBy(() -> send(bystander, INVOICES, "refused")).hasMessageContaining(finding);

        flipABitOfTheVictim();
        broker.restart();
        assertThat(contentOf(ORDERS)).containsExactly(VICTIM, "after");
    }

    @Test
    void aMissingSegmentStopsTheStart() throws Exception {
        given(ORDERS, "a");
        broker.restart();
        Path segment = broker.directory().segments().get(0);
        Files.delete(segment);

        assertThatThrownBy(broker::connection).hasMessageContainingAll(segment.toString(), "missing");
    }

    /** Changes the first letter's case, so doing it again mends the damage. */
    private Path flipABitOfTheVictim() throws IOException {
        Path segment = broker.directory().segments().get(0);
        String content = Files.readString(segment, ISO_8859_1);
        int offset = content.indexOf(VICTIM.substring(1)) - 1;
        try (RandomAccessFile file = new RandomAccessFile(segment.toFile(), "rw")) {
            file.seek(offset);
            file.write(content.charAt(offset) ^ 0x20);
        }
        return segment;
    }
}
