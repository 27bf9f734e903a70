package io.ferrymq.broker.embedded;

import static io.ferrymq.protocol.link.BrokerException.Reason.LIMIT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.IdempotencyKey;
import io.ferrymq.protocol.message.Labels;
import io.ferrymq.store.Room;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Idempotency keys, where a test must move the clock, fill the disk or not wait for it. */
class KeyWindowTest extends LinkFixture {
    private static final Duration OVER_A_DAY = Duration.ofHours(24).plusSeconds(2);
    private static final BranchId BRANCH = BranchId.parse("1:0a:0b");

    @Test
    void aKeyLastsADayFromItsFirstUse() throws BrokerException {
        link.send(keyed(ORDERS, "a")).await();
        scheduler.skip(Duration.ofHours(24).minusMinutes(1));
        link.send(keyed(ORDERS, "a")).await();
        assertThat(contentOf(ORDERS)).containsExactly("a");

        scheduler.skip(Duration.ofMinutes(2));
        link.send(keyed(ORDERS, "a")).await();
        link.send(keyed(ORDERS, "a")).await();

        assertThat(contentOf(ORDERS)).containsExactly("a", "a");
    }

    @Test
    void oldKeysGiveTheirRoomBack() throws BrokerException {
        long before = indexBytes();
        List<EncodedMessage> many = IntStream.range(0, 3000)
                .mapToObj(number -> keyed(PRICES, "price " + number))
                .toList();
        link.commit(new UnitOfWork(List.of(), many, List.of())).await();
        assertThat(indexBytes()).isGreaterThan(before + 3000 * 50);

        scheduler.skip(OVER_A_DAY);

        await().pollInterval(Duration.ofMillis(5)).until(() -> indexBytes() == before);
    }

    @Test
    void aBranchThatOutlastsTheWindowStillMakesNoSecondCopy() throws BrokerException {
        link.prepare(BRANCH, UnitOfWork.sending(keyed(ORDERS, "a"))).await();
        link.send(keyed(ORDERS, "a")).await();

        scheduler.skip(OVER_A_DAY);
        link.finish(BRANCH, true).await();

        assertThat(contentOf(ORDERS)).containsExactly("a");
    }

    @Test
    void aFullDiskRefusesNewKeysAndStillConfirmsARetry() throws BrokerException {
        link.send(keyed(ORDERS, "a")).await();
        store.room = Room.NONE;

        link.send(keyed(ORDERS, "a")).await();

        assertRefused(LIMIT, () -> link.send(fleeting("b", Map.of(IdempotencyKey.PROPERTY, "b"))));
    }

    @Test
    void aNonPersistentMessageDoesNotOvertakeOneThatWaitsForItsKey() throws BrokerException {
        scheduler.standsStill = true;
        Confirmation first = link.send(fleeting("a", Map.of(IdempotencyKey.PROPERTY, "a")));
        Confirmation second = link.send(fleeting("b", Map.of()));
        assertThat(contentOf(ORDERS)).isIn(List.of(), List.of("a", "b"));

        first.await();
        second.await();

        assertThat(contentOf(ORDERS)).containsExactly("a", "b");
        assertThat(link.send(fleeting("c", Map.of()))).isSameAs(Confirmation.DONE);
    }

    private static EncodedMessage keyed(Address destination, String text) {
        return encode(destination, true, text, Map.of(IdempotencyKey.PROPERTY, text));
    }

    private static EncodedMessage fleeting(String text, Map<String, Object> properties) {
        return encode(ORDERS, false, text, properties);
    }

    private static EncodedMessage encode(Address to, boolean persistent, String text, Map<String, Object> properties) {
        Envelope envelope = new Envelope(UUID.randomUUID(), 1, to, persistent, 4, 0, 0, 0);
        return EncodedMessage.encode(envelope, Labels.NONE, properties, BodyType.BYTES, UTF_8.encode(text));
    }
}
