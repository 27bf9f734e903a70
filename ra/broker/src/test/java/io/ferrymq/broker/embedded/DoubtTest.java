package io.ferrymq.broker.embedded;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.forwarding.ForwardingLink;
import io.ferrymq.protocol.forwarding.Position;
import io.ferrymq.protocol.forwarding.RouteId;
import io.ferrymq.protocol.forwarding.RouteSource;
import io.ferrymq.protocol.forwarding.RunTerms;
import io.ferrymq.protocol.forwarding.Supply;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.UnitOfWork;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DoubtTest extends LinkFixture {
    private static final BranchId BRANCH = BranchId.read(ByteBuffer.allocate(16));

    private final Logger log = Logger.getLogger("io.ferrymq.broker.transaction.Doubts");
    private final List<String> warnings = new CopyOnWriteArrayList<>();

    @BeforeEach
    void listen() {
        log.setFilter(record -> !warnings.add(record.getMessage()));
    }

    @AfterEach
    void stopListening() {
        log.setFilter(null);
    }

    @Test
    void aBranchThatStaysInDoubtIsReportedEveryHourUntilItIsFinished() throws BrokerException, IOException {
        link.prepare(BRANCH, UnitOfWork.sending(message(ORDERS, "in doubt"))).await();
        restart();

        scheduler.skip(Duration.ofMinutes(4));
        assertThat(warnings).isEmpty();
        scheduler.skip(Duration.ofMinutes(2));
        assertThat(warnings).singleElement().asString().contains(BRANCH.toString(), "XA recovery switched on");
        scheduler.skip(Duration.ofMinutes(50));
        assertThat(warnings).hasSize(1);
        scheduler.skip(Duration.ofMinutes(11));
        assertThat(warnings).hasSize(2);

        link.finish(BRANCH, true).await();
        scheduler.skip(Duration.ofHours(2));
        assertThat(warnings).hasSize(2);
    }

    @Test
    void aBridgesBatchIsReportedOnlyAfterAnHourAndNotAsAManagersBranch() throws BrokerException, IOException {
        given(ORDERS, "in doubt");
        RouteSource source = claimSource();
        source.start(new RunTerms(7, new UUID(3, 4), ORDERS, link.sizeLimit(), false));
        requireNonNull(source.poll()).held().await();
        restart();

        scheduler.skip(Duration.ofMinutes(59));
        assertThat(warnings).isEmpty();
        assertThat(findings()).doesNotContain("in doubt");

        scheduler.skip(Duration.ofMinutes(2));
        assertThat(warnings).singleElement().asString().contains("bridges", "ferry.jar tx");
        assertThat(findings()).contains("Batches of bridges in doubt").doesNotContain("XA");

        claimSource().resolve(Position.NONE).await();
        assertThat(findings()).doesNotContain("in doubt");
        assertThat(contentOf(ORDERS)).containsExactly("in doubt");
    }

    private RouteSource claimSource() throws BrokerException {
        Supply supply = new Supply(ORDERS, "", new SubscriptionName("", ""));
        return ((ForwardingLink) link).claimSource(new RouteId(new UUID(1, 2), "hq"), supply, () -> {});
    }

    private String findings() throws BrokerException {
        return Administration.of(link).health().toString();
    }
}
