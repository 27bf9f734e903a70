package io.ferrymq.xa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.server.bridge.Route;
import io.ferrymq.server.bridge.foreign.Handover;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real broker and Narayana, and a far end that does what real ones do too seldom to wait for. */
class XaHandoverTest {
    private static final Address ORDERS = Address.queue("orders");
    private static final Route PUSH = new Route("old", Route.Direction.PUSH, ORDERS, ORDERS, "");
    private static final Route PULL = new Route("old", Route.Direction.PULL, ORDERS, ORDERS, "");
    private static final EncodedMessage MESSAGE = EncodedMessage.encode(
            new Envelope(new UUID(0, 1), 0, ORDERS, true, 4, 0, 0, 0),
            Labels.NONE,
            Map.of(),
            BodyType.NONE,
            ByteBuffer.allocate(0));

    @TempDir
    Path directory;

    private final Set<BranchId> prepared = new HashSet<>();
    private final List<String> calls = new ArrayList<>();
    private final Map<String, Callable<Integer>> mishaps = new HashMap<>();
    private EmbeddedBroker broker;

    @BeforeEach
    void start() throws BrokerException {
        broker = EmbeddedBroker.start(directory.resolve("first"), Settings.NONE);
    }

    @AfterEach
    void stop() {
        broker.close();
    }

    @Test
    void aBatchThatTheTargetRollsBackByItselfStaysAtItsSource() throws Exception {
        try (Link link = link()) {
            link.send(MESSAGE).await();
            mishaps.put("commit", () -> XAException.XA_HEURRB);

            assertThatThrownBy(() -> handOver(
                            PUSH, link, UnitOfWork.receiving(List.of(take(link).receipt()))))
                    .hasMessageContaining("XA_HEURRB");

            recover(PUSH);
            assertThat(take(link)).isNotNull();
            assertThat(prepared).isEmpty();
        }
    }

    @Test
    void aBranchThatWasDecidedByHandDuringAnOutageIsReportedAndForgotten() throws Exception {
        mishaps.put("commit", () -> XAException.XAER_RMFAIL);
        assertThatThrownBy(() -> handOver(PULL, link(), UnitOfWork.sending(MESSAGE)))
                .hasMessageContaining("XAER_RMFAIL");
        mishaps.put("commit", () -> XAException.XA_HEURRB);

        assertThatThrownBy(() -> recover(PULL)).hasMessageContaining("XA_HEURRB");

        assertThat(calls).contains("forget");
        recover(PULL);
    }

    @Test
    void nothingIsRolledBackWhileTheDecisionMayBeOnTheDisk() throws Exception {
        mishaps.put("prepare", () -> {
            broker.close();
            return XAResource.XA_OK;
        });
        assertThatThrownBy(() -> handOver(PULL, link(), UnitOfWork.sending(MESSAGE)))
                .isInstanceOf(BrokerException.class);
        assertThat(calls).contains("prepare").doesNotContain("rollback", "commit");

        start();
        recover(PULL);

        assertThat(calls).contains("rollback").doesNotContain("commit");
        try (Link link = link()) {
            assertThat(link.preparedBranches()).isEmpty();
            assertThat(take(link)).isNull();
        }
    }

    @Test
    void onlyItsOwnRouteOfItsOwnBrokerFinishesABranch() throws Exception {
        mishaps.put("commit", () -> XAException.XAER_RMFAIL);
        assertThatThrownBy(() -> handOver(PULL, link(), UnitOfWork.sending(MESSAGE)))
                .hasMessageContaining("XAER_RMFAIL");
        calls.clear();

        recover(PUSH);
        broker.close();
        broker = EmbeddedBroker.start(directory.resolve("second"), Settings.NONE);
        recover(PULL);
        assertThat(calls).containsOnly("recover");

        broker.close();
        start();
        mishaps.put("commit", () -> XAException.XAER_RMFAIL);
        assertThatThrownBy(() -> recover(PULL)).hasMessageContaining("XAER_RMFAIL");
        assertThat(prepared).hasSize(1);
        recover(PULL);
        assertThat(prepared).isEmpty();
        assertThat(calls).contains("commit").doesNotContain("rollback");
    }

    private void handOver(Route route, Link link, UnitOfWork unit) throws Exception {
        try (Handover handover = new Narayana().handover(route, link, broker.broker(), far())) {
            handover.begin();
            handover.commit(unit);
        }
    }

    private void recover(Route route) throws Exception {
        try (Link link = link();
                Handover handover = new Narayana().handover(route, link, broker.broker(), far())) {
            handover.recover();
        }
    }

    private Link link() throws BrokerException {
        return broker.broker().connect(Credentials.NONE, () -> {});
    }

    private static Delivery take(Link link) throws BrokerException {
        FeedRequest request =
                new FeedRequest(ORDERS, "", SubscriptionTerms.PLAIN, RetryPolicy.AT_ONCE, Ordering.STRICT, false);
        return link.openFeed(request, () -> {}).fetch();
    }

    /** Each mishap happens once, and gives the call's error code. */
    private XAResource far() {
        InvocationHandler handler = (proxy, method, arguments) -> {
            String call = method.getName();
            calls.add(call);
            Callable<Integer> mishap = mishaps.remove(call);
            int code = mishap == null ? XAResource.XA_OK : mishap.call();
            if (code != XAResource.XA_OK) {
                throw new XAException(code);
            }
            switch (call) {
                case "prepare" -> prepared.add(BranchId.of((Xid) arguments[0]));
                case "commit", "rollback", "forget" -> prepared.remove(BranchId.of((Xid) arguments[0]));
                default -> {}
            }
            return call.equals("recover") ? prepared.toArray(new Xid[0]) : code;
        };
        return (XAResource)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {XAResource.class}, handler);
    }
}
