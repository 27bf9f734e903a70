package io.ferrymq.broker.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.UnitOfWork;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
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
}
