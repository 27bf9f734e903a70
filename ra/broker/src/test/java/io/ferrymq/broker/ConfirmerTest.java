package io.ferrymq.broker;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** All of a loop's connections share a confirmer, so no passing shortage may stop it for good. */
class ConfirmerTest {
    private static final Confirmation SLOW_SYNC = () -> LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));

    private final ScheduledExecutorService loop = Executors.newSingleThreadScheduledExecutor();

    @AfterEach
    void stopLoop() {
        loop.shutdownNow();
    }

    @Test
    void anErrorInOneWaitLeavesThatOutcomeUnknownAndConfirmsTheNext() throws Exception {
        Confirmer.Caller caller = new Confirmer(loop, Runnable::run).new Caller();

        Optional<BrokerException> failure = failureOf(caller, () -> {
            throw new OutOfMemoryError("Java heap space");
        });

        assertThat(failure.map(BrokerException::reason)).hasValue(BrokerException.Reason.OUTCOME_UNKNOWN);
        assertThat(failureOf(caller, SLOW_SYNC)).isEmpty();
    }

    @Test
    void theLoopWaitsItselfIfNoThreadCanBeStarted() throws Exception {
        AtomicInteger attempts = new AtomicInteger();
        Confirmer confirmer = new Confirmer(loop, task -> {
            attempts.incrementAndGet();
            throw new OutOfMemoryError("unable to create native thread");
        });
        Confirmer.Caller caller = confirmer.new Caller();

        for (int syncs = 0; syncs < 100 && attempts.get() < 2; syncs++) {
            assertThat(failureOf(caller, SLOW_SYNC)).isEmpty();
        }

        assertThat(attempts).hasValue(2);
    }

    private Optional<BrokerException> failureOf(Confirmer.Caller caller, Confirmation confirmation) throws Exception {
        CompletableFuture<Optional<BrokerException>> outcome = new CompletableFuture<>();
        loop.execute(() -> caller.add(confirmation, failure -> outcome.complete(Optional.ofNullable(failure))));
        return outcome.get(10, TimeUnit.SECONDS);
    }
}
