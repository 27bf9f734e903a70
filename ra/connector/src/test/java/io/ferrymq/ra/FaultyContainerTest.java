package io.ferrymq.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import io.ferrymq.ra.inbound.FerryActivationSpec;
import jakarta.jms.Connection;
import jakarta.jms.Session;
import jakarta.jms.TransactionRolledBackException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ManagedConnection;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FaultyContainerTest extends AdapterFixture {
    private final TestBean bean = new TestBean();
    private final FerryActivationSpec spec = new FerryActivationSpec();

    @BeforeEach
    void activate() throws ResourceException {
        spec.setDestination("in");
        spec.setMaxSessions("1");
        spec.setRedeliveryDelay("0");
        adapter.endpointActivation(bean, spec);
    }

    @ParameterizedTest
    @EnumSource
    void beanIsNotCalledAndTheMessageStaysUntilTheContainerWorks(TestBean.Fault fault) throws Exception {
        bean.fault = fault;
        assertMessageWaits(bean.faults);

        bean.fault = null;
        assertDeliveredAsAFirstAttempt();
    }

    @ParameterizedTest
    @EnumSource
    void rejectedWorkIsTriedAgain(TestServer.Rejection rejection) throws Exception {
        server.rejection = rejection;
        assertMessageWaits(server.rejections);

        server.rejection = null;
        assertDeliveredAsAFirstAttempt();
    }

    @Test
    void callThatFailsIsNotConsumedThoughTheContainerWouldCommit() throws Exception {
        bean.body = transaction -> {
            if (bean.calls.size() == 1) {
                throw new IllegalStateException("The bean is stopping.");
            }
        };

        send("in", "order");

        await().until(() -> bean.calls, List.of("order#1", "order#2")::equals);
    }

    @Test
    void afterAReaperRollsBackTheRunningBeansSendsFailAndTheMessageComesAgain() throws Exception {
        ManagedConnection pooled = newManagedConnection();
        AtomicReference<Throwable> lateSend = new AtomicReference<>();
        bean.body = transaction -> {
            transaction.enlist(pooled.getXAResource());
            try (Connection connection = handleOf(pooled)) {
                Session session = connection.createSession();
                send(session, "out", "attempt " + bean.calls.size());
                if (bean.calls.size() == 1) {
                    transaction.timeOut();
                    lateSend.set(catchThrowable(() -> send(session, "out", "late")));
                }
            }
        };

        send("in", "order");

        await().until(() -> texts("out"), texts -> !texts.isEmpty());
        adapter.endpointDeactivation(bean, spec);
        assertThat(lateSend.get()).isInstanceOf(TransactionRolledBackException.class);
        assertThat(bean.calls).containsExactly("order#1", "order#2");
        assertThat(texts("out")).containsExactly("attempt 2");
        assertThat(texts("in")).isEmpty();
    }

    private void assertMessageWaits(AtomicInteger refusals) throws Exception {
        send("in", "order");
        await().until(() -> refusals.get() >= 2);

        assertThat(bean.calls).isEmpty();
        await().until(() -> texts("in"), List.of("order")::equals);
    }

    private void assertDeliveredAsAFirstAttempt() throws Exception {
        await().until(() -> !bean.calls.isEmpty());
        adapter.endpointDeactivation(bean, spec);

        assertThat(bean.calls).containsExactly("order#1");
        assertThat(texts("in")).isEmpty();
        await().until(() -> bean.endpointsInUse.get() == 0);
    }
}
