package io.ferrymq.behaviour.storage;

import static io.ferrymq.behaviour.fixture.Beans.strictFeed;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Administered;
import io.ferrymq.behaviour.fixture.TestBroker;
import io.ferrymq.broker.salvage.Salvage;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What operators have decided is known to a check, and comes through a salvage. */
class SalvagedDecisionsTest extends Administered {
    @Test
    void createdQueuesPausesAndHeuristicOutcomesAreCopied() throws Exception {
        operator().create(Address.queue("invoices"));
        given(ORDERS, "a");
        operator().pause(ORDERS_ID);
        Link link = broker.link();
        Feed feed = strictFeed(link, "spare");
        given(new FerryQueue("spare"), "b");
        link.prepare(
                        BranchId.parse("1:0a:0b"),
                        UnitOfWork.receiving(
                                List.of(requireNonNull(feed.fetch()).receipt())))
                .await();
        operator().decide("1:0a:0b", true);
        broker.restart();

        List<String> lines = new ArrayList<>();
        try (TestBroker copy = new TestBroker()) {
            assertThat(Salvage.copy(broker.directory().path(), copy.directory().path(), lines::add))
                    .isTrue();

            assertThat(lines)
                    .contains(
                            "Holds: a pause of the queue 'orders'",
                            "Holds: the heuristic commit of the branch 1:0a:0b");
            assertThat(copy.administration().backlog(ORDERS_ID).paused()).isTrue();
            assertThat(copy.administration().backlog(INVOICES_ID).depth()).isZero();
            assertThat(copy.link().preparedBranches()).containsExactly(BranchId.parse("1:0a:0b"));
        }
    }
}
