package io.ferrymq.broker.embedded;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.protocol.forwarding.ForwardingLink;
import io.ferrymq.protocol.forwarding.Position;
import io.ferrymq.protocol.forwarding.RouteId;
import io.ferrymq.protocol.forwarding.RouteSource;
import io.ferrymq.protocol.forwarding.RunTerms;
import io.ferrymq.protocol.forwarding.Supply;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Labels;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class RouteEndsTest extends LinkFixture {
    private static final Position FIRST = new Position(7, 1);

    /** The next run's first batch needs no sync if it is not persistent, and the target forgets the last run with it. */
    @Test
    void whatARunHasSettledIsOnDiskBeforeTheNextBegins() throws BrokerException {
        given(ORDERS, "a");
        RouteSource source = ((ForwardingLink) link)
                .claimSource(newRoute(), new Supply(ORDERS, "", new SubscriptionName("", "")), () -> {});
        source.start(new RunTerms(FIRST.run(), UUID.randomUUID(), ORDERS, link.sizeLimit(), false));
        requireNonNull(source.poll()).held().await();
        source.settle(FIRST);
        assertThat(store.awaited.get()).isLessThan(store.appended.get());

        source.resolve(FIRST).await();

        assertThat(store.awaited.get()).isEqualTo(store.appended.get());
    }

    @Test
    void aTopicsMessageIsNotDroppedForAnotherThatHasTakenItsId() throws BrokerException {
        Feed subscriber = feed(PRICES, RetryPolicy.AT_ONCE);
        EncodedMessage real = message(PRICES, "real");
        EncodedMessage impostor =
                EncodedMessage.encode(real.envelope(), Labels.NONE, Map.of(), BodyType.BYTES, ByteBuffer.allocate(0));

        for (EncodedMessage message : List.of(impostor, real, real)) {
            ((ForwardingLink) link)
                    .claimTarget(newRoute(), PRICES, () -> {})
                    .append(FIRST, List.of(message))
                    .await();
        }

        assertThat(textOf(requireNonNull(subscriber.fetch()).message())).isEmpty();
        assertThat(textOf(requireNonNull(subscriber.fetch()).message())).isEqualTo("real");
        assertThat(subscriber.fetch()).isNull();
    }

    private static RouteId newRoute() {
        return new RouteId(UUID.randomUUID(), "hq");
    }
}
