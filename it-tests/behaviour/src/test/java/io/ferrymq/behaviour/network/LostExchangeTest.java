package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.faults.FaultyProxy;
import jakarta.jms.JMSRuntimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A request or its reply is lost, and the client finds out which. */
@ParameterizedClass
@EnumSource
class LostExchangeTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final Loss loss;

    LostExchangeTest(Loss loss) {
        this.loss = loss;
    }

    @ParameterizedTest
    @EnumSource
    void theCallSucceedsAndTakesEffectOnce(Operation operation) throws Throwable {
        rig.start();
        FaultyProxy proxy = rig.proxyTo(rig.port());
        Executable call = operation.arrange(rig.client(proxy.url()));
        CompletableFuture<Void> cut = loss.plan(proxy, operation.command);

        call.execute();

        assertThat(cut).isDone();
        operation.assertDoneOnce(rig.direct());
    }

    @Test
    void everyCallTakesEffectOnceThoughTheBrokerIsKilledBeforeTheClientCanAsk() throws Exception {
        BrokerProcess broker = rig.process().start();
        List<FaultyProxy> proxies = new ArrayList<>();
        List<Background<Void>> calls = new ArrayList<>();
        for (Operation operation : Operation.values()) {
            FaultyProxy proxy = rig.proxyTo(broker.port());
            Executable call = operation.arrange(rig.client(proxy.url()));
            CompletableFuture<Void> cut = loss.plan(proxy, operation.command).thenRun(proxy::refuse);
            calls.add(Background.run(call));
            proxies.add(proxy);
            resultOf(cut);
        }

        broker.killAndRestart();
        proxies.forEach(FaultyProxy::admit);

        calls.forEach(Background::result);
        for (Operation operation : Operation.values()) {
            operation.assertDoneOnce(rig.client(broker.url()));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SEND", "COMMIT", "UNSUBSCRIBE"})
    void anOutcomeThatCannotBeFoundOutIsReportedAsUnknown(Operation operation) throws Exception {
        assertThatThrownBy(cutForGood(operation)::execute)
                .isExactlyInstanceOf(JMSRuntimeException.class)
                .hasFieldOrPropertyWithValue("errorCode", "OUTCOME_UNKNOWN")
                .hasMessageContaining("may or may not");
    }

    @ParameterizedTest
    @EnumSource(names = {"ONE_PHASE_COMMIT", "PREPARE", "SECOND_PHASE_COMMIT", "SECOND_PHASE_ROLLBACK"})
    void anXaCallThatStaysCutHasTheCodeThatManagersActOn(Operation operation) throws Exception {
        int code = operation == Operation.SECOND_PHASE_COMMIT ? XAException.XA_RETRY : XAException.XAER_RMFAIL;

        assertThatThrownBy(cutForGood(operation)::execute).hasFieldOrPropertyWithValue("errorCode", code);
    }

    @ParameterizedTest
    @EnumSource(names = {"SECOND_PHASE_COMMIT", "SECOND_PHASE_ROLLBACK"})
    void aSecondPhaseCanBeRetriedOnTheSameResourceAfterItsLinkHasFailedForGood(Operation operation) throws Throwable {
        rig.start();
        FaultyProxy proxy = rig.proxyTo(rig.port());
        Executable call = operation.arrange(rig.client(proxy.url(), "reconnectTimeout=0"));
        CompletableFuture<Void> cut = loss.plan(proxy, operation.command).thenRun(proxy::refuse);
        XAException first = (XAException) catchThrowable(call::execute);
        assertThat(cut).isDone();
        assertThatThrownBy(call::execute).hasFieldOrPropertyWithValue("errorCode", first.errorCode);

        proxy.admit();
        call.execute();

        operation.assertDoneOnce(rig.direct());
    }

    private Executable cutForGood(Operation operation) throws Exception {
        rig.start();
        FaultyProxy proxy = rig.proxyTo(rig.port());
        Executable call = operation.arrange(rig.client(proxy.url(), "reconnectTimeout=30"));
        var unused = loss.plan(proxy, operation.command).thenRun(proxy::refuse);
        return call;
    }
}
