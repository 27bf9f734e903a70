package io.ferrymq.broker.embedded;

import static org.awaitility.Awaitility.await;

import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A deleted queue's messages give their room back at once, however long they were to be delayed. */
class DeletionTest extends LinkFixture {
    @Test
    void moreThanOneTurnShouldHandle() throws BrokerException {
        long before = indexBytes();
        List<EncodedMessage> many =
                Stream.generate(this::dueTomorrow).limit(3L * Turns.SLICE).toList();
        link.commit(new UnitOfWork(List.of(), many, List.of())).await();

        Administration.of(link).delete(BacklogId.queue("orders"));

        await().pollInterval(Duration.ofMillis(5)).until(() -> indexBytes() == before);
    }

    @Test
    void oneThatWasStillOnItsWayToTheDisk() throws BrokerException {
        long before = indexBytes();
        scheduler.standsStill = true;
        Confirmation sent = link.send(dueTomorrow());

        Administration.of(link).delete(BacklogId.queue("orders"));
        sent.await();
        scheduler.standsStill = false;
        scheduler.skip(Duration.ZERO);

        await().pollInterval(Duration.ofMillis(5)).until(() -> indexBytes() == before);
    }

    private EncodedMessage dueTomorrow() {
        long now = scheduler.now();
        Envelope envelope = new Envelope(
                UUID.randomUUID(),
                1,
                ORDERS,
                true,
                4,
                now,
                0,
                now + Duration.ofDays(1).toMillis());
        return EncodedMessage.encode(envelope, Labels.NONE, Map.of(), BodyType.NONE, ByteBuffer.allocate(0));
    }
}
