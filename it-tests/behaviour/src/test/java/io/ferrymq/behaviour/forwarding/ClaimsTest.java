package io.ferrymq.behaviour.forwarding;

import static io.ferrymq.behaviour.fixture.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Waits;
import io.ferrymq.behaviour.network.Parts;
import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.behaviour.security.UsersFile;
import io.ferrymq.protocol.forwarding.BatchId;
import io.ferrymq.protocol.forwarding.ForwardingLink;
import io.ferrymq.protocol.forwarding.Position;
import io.ferrymq.protocol.forwarding.RouteId;
import io.ferrymq.protocol.forwarding.RouteSource;
import io.ferrymq.protocol.forwarding.RouteTarget;
import io.ferrymq.protocol.forwarding.RunTerms;
import io.ferrymq.protocol.forwarding.Supply;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerException.Reason;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A broker holds whoever claims a route to the same rules as any client. */
class ClaimsTest {
    private static final RouteId ROUTE = new RouteId(new UUID(1, 2), "hq");
    private static final Address ORDERS = Address.queue("orders");
    private static final Supply SUPPLY = new Supply(ORDERS, "", new SubscriptionName("", ""));

    @RegisterExtension
    final Rig rig = new Rig();

    @BeforeEach
    void start() throws Exception {
        UsersFile.add(rig.directory(), "north", "send=orders, prices.*", "consume=orders");
        UsersFile.add(rig.directory(), "south", "send=#", "consume=#");
        rig.start("maxMessageSize=1KiB");
    }

    @Test
    void aTargetTakesOnlyWhatBelongsOnItsRouteAndFollowsTheLastBatch() throws Exception {
        ForwardingLink link = linkOf("north");
        assertRefused(Reason.NOT_ALLOWED, () -> link.claimTarget(ROUTE, Address.topic("prices.#"), () -> {}));
        RouteTarget target = link.claimTarget(ROUTE, Address.topic("prices.*"), () -> {});
        Position first = new Position(7, 1);

        for (Address elsewhere :
                List.of(Address.topic("news"), Address.topic("prices.*"), Address.queue("prices.eu"))) {
            assertRefused(
                    Reason.INVALID_DESTINATION,
                    () -> target.append(first, to(elsewhere, 0)).await());
        }
        Address eu = Address.topic("prices.eu");
        assertRefused(Reason.LIMIT, () -> target.append(first, to(eu, 2000)).await());
        assertRefused(
                Reason.ROLLED_BACK, () -> target.append(first.next(), to(eu, 0)).await());
        target.append(first, to(eu, 0)).await();
        assertRefused(Reason.ROLLED_BACK, () -> target.append(first, to(eu, 0)).await());
    }

    @Test
    void aLaterClaimShutsTheEarlierOutUnlessItIsAnotherUsers() throws Exception {
        RouteTarget earlier = linkOf("north").claimTarget(ROUTE, ORDERS, () -> {});
        earlier.append(new Position(7, 1), to(ORDERS, 0)).await();

        assertRefused(Reason.NOT_ALLOWED, () -> linkOf("south").claimTarget(ROUTE, ORDERS, () -> {}));
        ForwardingLink later = linkOf("north");
        assertThat(later.claimTarget(ROUTE, ORDERS, () -> {}).position()).isEqualTo(new Position(7, 1));
        assertRefused(
                Reason.IN_USE,
                () -> earlier.append(new Position(7, 2), to(ORDERS, 0)).await());

        rig.stop();
        rig.start();
        assertRefused(Reason.NOT_ALLOWED, () -> linkOf("south").claimTarget(ROUTE, ORDERS, () -> {}));
    }

    @Test
    void aHeldBatchBelongsToItsUserAndNoTransactionCanPoseAsOne() throws Exception {
        ForwardingLink north = linkOf("north");
        north.send(to(ORDERS, 0).get(0)).await();
        RouteSource source = north.claimSource(ROUTE, SUPPLY, () -> {});
        source.start(new RunTerms(7, new UUID(3, 4), ORDERS, north.sizeLimit(), false));
        Waits.eventually(() -> assertThat(source.poll()).isNotNull());
        BranchId batch = new BatchId(ROUTE, new Position(7, 1)).toBranch();
        RouteSource again = linkOf("north").claimSource(ROUTE, SUPPLY, () -> {});

        assertRefused(Reason.IN_USE, () -> source.resolve(Position.NONE));
        assertRefused(
                Reason.IN_USE, () -> again.start(new RunTerms(9, new UUID(3, 4), ORDERS, north.sizeLimit(), false)));
        rig.stop();
        rig.start();
        ForwardingLink south = linkOf("south");
        assertRefused(Reason.NOT_ALLOWED, () -> south.claimSource(ROUTE, SUPPLY, () -> {}));
        assertRefused(Reason.UNKNOWN_BRANCH, () -> south.finish(batch, true).await());
        assertRefused(
                Reason.NOT_ALLOWED,
                () -> south.prepare(batch, UnitOfWork.sending(to(ORDERS, 0).get(0)))
                        .await());
    }

    private ForwardingLink linkOf(String user) throws BrokerException {
        return (ForwardingLink) rig.link(rig.url(), UsersFile.credentialsOf(user), "reconnectTimeout=0");
    }

    private static List<EncodedMessage> to(Address destination, int bytes) {
        return List.of(Parts.messageTo(destination, Map.of(), BodyType.BYTES, new byte[bytes]));
    }
}
