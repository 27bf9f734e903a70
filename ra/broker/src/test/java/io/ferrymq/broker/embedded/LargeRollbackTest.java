package io.ferrymq.broker.embedded;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.store.Room;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One rollback is the last attempt for more than a turn should read and write. */
class LargeRollbackTest extends LinkFixture {
    private static final Address DEAD = Address.queue("DLQ.orders");
    private static final String HALF_A_MEBIBYTE = " ".repeat(1 << 19);
    private static final List<String> NAMES = List.of("a", "b", "c", "d", "e", "f");

    private Feed feed;

    @BeforeEach
    void failAllButTheLast() throws BrokerException {
        for (String name : NAMES) {
            given(ORDERS, name + HALF_A_MEBIBYTE);
        }
        given(ORDERS, "last");
        feed = link.openFeed(
                new FeedRequest(ORDERS, "", SubscriptionTerms.PLAIN, ONE_ATTEMPT, Ordering.STRICT, false), () -> {});
        List<Receipt> receipts = new ArrayList<>();
        while (receipts.size() < NAMES.size()) {
            receipts.add(requireNonNull(feed.fetch()).receipt());
        }
        scheduler.standsStill = true;
        link.rollback(UnitOfWork.receiving(receipts)).await();
    }

    @Test
    void theyMoveInSmallStepsAndInOrderAndNothingPassesThem() throws BrokerException {
        assertThat(feed.fetch()).isNull();

        scheduler.skip(Duration.ZERO);
        scheduler.skip(Duration.ZERO);

        assertThat(store.mostBodyBytesInAStep.get()).isLessThan(2 << 20);
        assertThat(drain(feed(DEAD, ONE_ATTEMPT))).isEqualTo(NAMES);
        assertThat(drain(feed)).containsExactly("last");
    }

    @Test
    void aRestartFindsTheRestInTheirPlacesWithTheAttemptCounted() throws IOException, BrokerException {
        restart();

        Feed successor = feed(ORDERS, ONE_ATTEMPT);
        assertThat(requireNonNull(successor.fetch()).count()).isEqualTo(2);
        assertThat(drain(successor)).containsExactly("d", "e", "f", "last");
        assertThat(drain(feed(DEAD, ONE_ATTEMPT))).containsExactly("a", "b");
    }

    @Test
    void theRestAreOfferedAgainIfTheDiskFillsMeanwhile() throws BrokerException {
        store.room = Room.NONE;

        scheduler.skip(Duration.ZERO);

        assertThat(drain(feed)).containsExactly("c", "d", "e", "f", "last");
    }

    private static List<String> drain(Feed feed) throws BrokerException {
        List<String> names = new ArrayList<>();
        for (var delivery = feed.fetch(); delivery != null; delivery = feed.fetch()) {
            names.add(textOf(delivery.message()).strip());
        }
        return names;
    }
}
