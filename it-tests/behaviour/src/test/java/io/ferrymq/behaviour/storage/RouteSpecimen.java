package io.ferrymq.behaviour.storage;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.DirectLinks;
import io.ferrymq.protocol.forwarding.ForwardingLink;
import io.ferrymq.protocol.forwarding.Position;
import io.ferrymq.protocol.forwarding.RouteId;
import io.ferrymq.protocol.forwarding.RouteSource;
import io.ferrymq.protocol.forwarding.RouteTarget;
import io.ferrymq.protocol.forwarding.RunTerms;
import io.ferrymq.protocol.forwarding.Supply;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The part of a {@link Specimen} that bridges leave, from format 2 on. */
final class RouteSpecimen {
    private static final RouteId ROUTE = new RouteId(new UUID(1, 2), "hq");
    private static final Position FIRST = new Position(7, 1);
    private static final Address TOPIC = Address.topic("bridged");
    private static final Supply SUPPLY = new Supply(Address.queue("bridged"), "", new SubscriptionName("", ""));
    private static final long EARLIER_MARK = 42;

    private RouteSpecimen() {}

    /** Leaves a position, an arrival, and a batch in doubt whose message has a trail and tells the broker's site. */
    static void make(Path directory) throws BrokerException {
        try (ForwardingLink link = linkTo(directory)) {
            RouteTarget target = link.claimTarget(ROUTE, TOPIC, () -> {});
            target.append(FIRST, List.of(message(TOPIC, 1, ""))).await();
            link.send(message(SUPPLY.source(), 2, target.site().toString())).await();
            requireNonNull(start(link.claimSource(ROUTE, SUPPLY, () -> {}), link)
                            .poll())
                    .held()
                    .await();
        }
    }

    static void assertFoundIn(Path directory) throws BrokerException {
        try (ForwardingLink link = linkTo(directory)) {
            Feed subscriber = link.openFeed(requestOf(TOPIC), () -> {});
            RouteTarget target = link.claimTarget(ROUTE, TOPIC, () -> {});
            assertThat(target.position()).isEqualTo(FIRST);
            target.append(FIRST.next(), List.of(message(TOPIC, 1, ""), message(TOPIC, 3, "")))
                    .await();
            assertThat(requireNonNull(subscriber.fetch()).message().envelope().id())
                    .isEqualTo(new UUID(0, 3));

            Feed consumer = link.openFeed(requestOf(SUPPLY.source()), () -> {});
            assertThat(consumer.fetch()).isNull();
            link.claimSource(ROUTE, SUPPLY, () -> {}).resolve(Position.NONE).await();
            EncodedMessage held = requireNonNull(consumer.fetch()).message();
            assertThat(held.properties()).containsEntry("site", target.site().toString());
            assertThat(held.envelope().trail()).containsExactly(EARLIER_MARK);
        }
    }

    private static RouteSource start(RouteSource source, Link link) throws BrokerException {
        source.start(new RunTerms(FIRST.run(), new UUID(3, 4), SUPPLY.source(), link.sizeLimit(), false));
        return source;
    }

    private static FeedRequest requestOf(Address source) {
        return new FeedRequest(source, "", SubscriptionTerms.PLAIN, RetryPolicy.AT_ONCE, Ordering.SEQUENTIAL, false);
    }

    private static EncodedMessage message(Address destination, int number, String site) {
        Envelope envelope = new Envelope(new UUID(0, number), 1, destination, true, 4, 0, 0, 0, List.of(EARLIER_MARK));
        return EncodedMessage.encode(
                envelope, Labels.NONE, Map.of("site", site), BodyType.NONE, ByteBuffer.allocate(0));
    }

    private static ForwardingLink linkTo(Path directory) throws BrokerException {
        return (ForwardingLink) DirectLinks.open("embedded:" + directory + Specimen.LOG_IN);
    }
}
