package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.browse;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static javax.transaction.xa.XAException.XAER_DUPID;
import static javax.transaction.xa.XAException.XAER_INVAL;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_PROTO;
import static javax.transaction.xa.XAException.XAER_RMFAIL;
import static javax.transaction.xa.XAException.XA_RBROLLBACK;
import static javax.transaction.xa.XAException.XA_RBTIMEOUT;
import static javax.transaction.xa.XAException.XA_RETRY;
import static javax.transaction.xa.XAResource.TMENDRSCAN;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMRESUME;
import static javax.transaction.xa.XAResource.TMSTARTRSCAN;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.TMSUSPEND;
import static javax.transaction.xa.XAResource.XA_OK;
import static javax.transaction.xa.XAResource.XA_RDONLY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.DataDirectory;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.TransactionInProgressRuntimeException;
import jakarta.jms.TransactionRolledBackRuntimeException;
import jakarta.jms.XAJMSContext;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XaTest extends Behaviour {
    private static final TestXid XID = new TestXid("first");
    private static final TestXid OTHER_XID = new TestXid("second");

    private XAJMSContext context;
    private XAResource resource;

    @BeforeEach
    void connect() {
        context = broker.xaContext();
        resource = context.getXAResource();
    }

    @Nested
    class Outcomes {
        @Test
        void commitsInOnePhase() throws Exception {
            invoiceAnOrder();
            resource.commit(XID, true);

            assertCommitted();
        }

        @Test
        void commitsInTwoPhasesAndShowsNothingBetweenThem() throws Exception {
            invoiceAnOrder();
            assertThat(resource.prepare(XID)).isEqualTo(XA_OK);
            assertInDoubt();
            resource.commit(XID, false);

            assertCommitted();
        }

        @ParameterizedTest
        @ValueSource(booleans = {false, true})
        void rollsBackBeforeOrAfterPreparing(boolean prepared) throws Exception {
            invoiceAnOrder();
            prepareIf(prepared);
            resource.rollback(XID);

            assertRolledBack();
        }

        @Test
        void votesReadOnlyForABranchThatDidNothingAndForgetsIt() throws Exception {
            inBranch(XID, TMNOFLAGS, () -> context.createConsumer(ORDERS).receiveNoWait());

            assertThat(resource.prepare(XID)).isEqualTo(XA_RDONLY);
            assertThat(TestXid.recover(resource)).isEmpty();
            assertCode(XAER_NOTA, () -> resource.commit(XID, false));
        }

        @ParameterizedTest
        @ValueSource(booleans = {false, true})
        void refusesToCommitOrPrepareABranchThatEndedInFailure(boolean twoPhases) throws Exception {
            invoiceAnOrder();
            resource.start(XID, TMJOIN);
            resource.end(XID, TMFAIL);

            assertCode(XA_RBROLLBACK, twoPhases ? () -> resource.prepare(XID) : () -> resource.commit(XID, true));
            assertRolledBack();
        }

        @Test
        void acknowledgesAutomaticallyOutsideABranch() throws Exception {
            send(context, ORDERS, "a", "b");
            next(context.createConsumer(ORDERS));
            restart();

            assertThat(contentOf(ORDERS)).containsExactly("b");
        }
    }

    @Nested
    class Associations {
        @Test
        void resourcesOfOneBrokerAreTheSameManagerAndShareABranch() throws Exception {
            XAJMSContext joiner = broker.xaContext();
            given(ORDERS, "order");
            assertThat(resource.isSameRM(joiner.getXAResource())).isTrue();

            inBranch(XID, TMNOFLAGS, () -> {
                next(context.createConsumer(ORDERS));
                joiner.getXAResource().start(XID, TMJOIN);
                send(joiner, INVOICES, "invoice");
                joiner.getXAResource().end(XID, TMSUCCESS);
            });
            resource.commit(XID, true);

            assertCommitted();
        }

        @Test
        void resourceInAServersWrapperIsStillTheSameManager() throws Exception {
            XAResource wrapped = broker.xaContext().getXAResource();

            assertThat(resource.isSameRM(stranger((proxy, method, arguments) -> method.invoke(wrapped, arguments))))
                    .isTrue();
        }

        @Test
        void strangerThatAsksBackOrFailsIsAnotherManager() throws Exception {
            XAResource asking =
                    stranger((proxy, method, arguments) -> ((XAResource) arguments[0]).isSameRM((XAResource) proxy));
            XAResource failing = stranger((proxy, method, arguments) -> {
                throw new ClassCastException();
            });

            assertThat(resource.isSameRM(asking)).isFalse();
            assertThat(resource.isSameRM(failing)).isFalse();
        }

        private XAResource stranger(InvocationHandler answers) {
            return (XAResource)
                    Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {XAResource.class}, answers);
        }

        @Test
        void resourcesOfTwoBrokersAreNotTheSameManager() throws Exception {
            try (DataDirectory elsewhere = new DataDirectory();
                    FerryConnectionFactory factory = new FerryConnectionFactory(elsewhere.url());
                    XAJMSContext other = factory.createXAContext()) {
                assertThat(resource.isSameRM(other.getXAResource())).isFalse();
            }
        }

        @Test
        void aSuspendedBranchLeavesItsSessionFreeForOtherWork() throws Exception {
            resource.start(XID, TMNOFLAGS);
            send(context, ORDERS, "before suspending");
            resource.end(XID, TMSUSPEND);
            send(context, ORDERS, "outside");
            inBranch(OTHER_XID, TMNOFLAGS, () -> send(context, ORDERS, "rolled back"));
            resource.rollback(OTHER_XID);
            inBranch(XID, TMRESUME, () -> send(context, ORDERS, "after resuming"));

            assertThat(contentOf(ORDERS)).containsExactly("outside");
            resource.commit(XID, true);
            assertThat(contentOf(ORDERS)).containsExactly("before suspending", "after resuming");
        }

        @Test
        void branchesOfOneTransactionAreToldApartByTheirQualifiers() throws Exception {
            TestXid sibling = new TestXid(XID.transaction(), "sibling");
            inBranch(XID, TMNOFLAGS, () -> send(context, ORDERS, "kept"));
            inBranch(sibling, TMNOFLAGS, () -> send(context, ORDERS, "dropped"));
            resource.rollback(sibling);
            resource.commit(XID, true);

            assertThat(contentOf(ORDERS)).containsExactly("kept");
        }

        @ParameterizedTest
        @ValueSource(booleans = {false, true})
        void anotherConnectionsResourceCanFinishABranch(boolean twoPhases) throws Exception {
            invoiceAnOrder();
            resource = broker.xaContext().getXAResource();
            prepareIf(twoPhases);
            resource.commit(XID, !twoPhases);

            assertCommitted();
        }

        @ParameterizedTest
        @ValueSource(booleans = {false, true})
        void aBranchCanBeFinishedAfterItsConnectionHasClosed(boolean twoPhases) throws Exception {
            invoiceAnOrder();
            context.close();
            prepareIf(twoPhases);
            resource.commit(XID, !twoPhases);

            assertCommitted();
        }

        @Test
        void workAfterAnotherThreadHasFailedTheBranchDoesNotGoOutOnItsOwn() throws Exception {
            resource.start(XID, TMNOFLAGS);
            Background.run(() -> {
                        resource.end(XID, TMFAIL);
                        resource.rollback(XID);
                    })
                    .result();

            assertThatThrownBy(() -> send(context, ORDERS, "late"))
                    .isInstanceOf(TransactionRolledBackRuntimeException.class);
            assertThat(contentOf(ORDERS)).isEmpty();
        }
    }

    @Nested
    class Timeouts {
        @Test
        void rollBackABranchThatIsNotPreparedInTimeButNeverAPreparedOne() throws Exception {
            assertThat(resource.setTransactionTimeout(1)).isTrue();
            inBranch(OTHER_XID, TMNOFLAGS, () -> send(context, INVOICES, "prepared in time"));
            resource.prepare(OTHER_XID);
            invoiceAnOrder();

            assertThat(takeCounted(broker.context().createConsumer(ORDERS), 1)).containsExactly("order#2");

            assertCode(XA_RBTIMEOUT, () -> resource.start(XID, TMJOIN));
            assertCode(XA_RBTIMEOUT, () -> resource.prepare(XID));
            resource.commit(OTHER_XID, false);
            assertThat(contentOf(INVOICES)).containsExactly("prepared in time");
        }
    }

    @Nested
    class Recovery {
        @Test
        void aPreparedBranchWaitsThroughRestartsAndThenCommits() throws Exception {
            invoiceAnOrder();
            resource.prepare(XID);
            restart();
            restart();
            assertInDoubt();
            resource.commit(XID, false);

            assertCommitted();
        }

        @Test
        void aPreparedBranchCanBeRolledBackAfterARestart() throws Exception {
            invoiceAnOrder();
            resource.prepare(XID);
            restart();
            resource.rollback(XID);

            assertRolledBack();
        }

        @Test
        void aBranchThatIsNotPreparedIsNotListedAndDoesNotOutlastARestart() throws Exception {
            invoiceAnOrder();
            assertThat(TestXid.recover(resource)).isEmpty();
            restart();

            assertCode(XAER_NOTA, () -> resource.prepare(XID));
            assertRolledBack();
        }

        @Test
        void aLargePreparedBranchReachesItsSubscribersAfterARestart() throws Exception {
            List<String> large = numbered(40, 50_000);
            context.createSharedDurableConsumer(PRICES, "all").close();
            context.createSharedDurableConsumer(PRICES, "selective", "JMSPriority < 9")
                    .close();
            inBranch(XID, TMNOFLAGS, () -> send(context.createProducer(), PRICES, large));
            resource.prepare(XID);
            restart();
            resource.commit(XID, false);
            restart();

            assertThat(take(context.createSharedDurableConsumer(PRICES, "all"), 40))
                    .isEqualTo(large);
            assertThat(take(context.createSharedDurableConsumer(PRICES, "selective", "JMSPriority < 9"), 40))
                    .isEqualTo(large);
        }

        @ParameterizedTest
        @ValueSource(booleans = {false, true})
        void aPreparedBranchCommitsThoughItsSubscriptionIsGone(boolean restart) throws Exception {
            JMSConsumer consumer = context.createSharedDurableConsumer(PRICES, "audit");
            given(PRICES, "price");
            inBranch(XID, TMNOFLAGS, () -> {
                next(consumer);
                send(context, INVOICES, "invoice");
            });
            resource.prepare(XID);
            consumer.close();
            context.unsubscribe("audit");
            if (restart) {
                restart();
            }
            resource.commit(XID, false);

            assertCommitted();
        }

        @Test
        void aScanListsEverythingAtItsStartAndNothingAfterwards() throws Exception {
            for (TestXid xid : List.of(XID, OTHER_XID)) {
                inBranch(
                        xid,
                        TMNOFLAGS,
                        () -> context.createProducer()
                                .setDeliveryMode(NON_PERSISTENT)
                                .send(ORDERS, "a"));
                resource.prepare(xid);
            }
            restart();

            assertThat(resource.recover(TMSTARTRSCAN)).hasSize(2);
            assertThat(resource.recover(TMNOFLAGS)).isEmpty();
            assertThat(resource.recover(TMENDRSCAN)).isEmpty();
        }
    }

    @Nested
    class Mistakes {
        @Test
        void anUnknownBranchIsNoTransaction() {
            assertCode(XAER_NOTA, () -> resource.start(XID, TMJOIN));
            assertCode(XAER_NOTA, () -> resource.start(XID, TMRESUME));
            assertCode(XAER_NOTA, () -> resource.end(XID, TMSUCCESS));
            assertCode(XAER_NOTA, () -> resource.prepare(XID));
            assertCode(XAER_NOTA, () -> resource.commit(XID, true));
            assertCode(XAER_NOTA, () -> resource.commit(XID, false));
            assertCode(XAER_NOTA, () -> resource.rollback(XID));
            assertCode(XAER_NOTA, () -> resource.forget(XID));
        }

        @Test
        void aBranchBeginsOnce() throws Exception {
            invoiceAnOrder();

            assertCode(XAER_DUPID, () -> broker.xaContext().getXAResource().start(XID, TMNOFLAGS));
        }

        @Test
        void aCallOutOfTurnIsAProtocolErrorAndHarmsNothing() throws Exception {
            invoiceAnOrder();
            assertCode(XAER_PROTO, () -> resource.commit(XID, false));
            resource.start(XID, TMJOIN);
            assertCode(XAER_PROTO, () -> resource.start(OTHER_XID, TMNOFLAGS));
            resource.end(XID, TMSUCCESS);
            resource.prepare(XID);
            assertCode(XAER_PROTO, () -> resource.prepare(XID));
            assertCode(XAER_PROTO, () -> resource.start(XID, TMJOIN));
            assertCode(XAER_PROTO, () -> resource.commit(XID, true));
            resource.commit(XID, false);

            assertCommitted();
        }

        @Test
        void aSecondCommitSendsNoSecondCopy() throws Exception {
            invoiceAnOrder();
            resource.prepare(XID);
            resource.commit(XID, false);

            assertCode(XAER_NOTA, () -> resource.commit(XID, false));
            assertCommitted();
        }

        @Test
        void aWrongArgumentIsInvalid() {
            assertCode(XAER_INVAL, () -> resource.start(null, TMNOFLAGS));
            assertCode(XAER_INVAL, () -> resource.start(XID, TMSUCCESS));
            assertCode(XAER_INVAL, () -> resource.end(XID, TMJOIN));
            assertCode(XAER_INVAL, () -> resource.setTransactionTimeout(-1));
        }

        @Test
        void aResourceThatCannotReachItsBrokerAsksForARetry() throws Exception {
            invoiceAnOrder();
            resource.prepare(XID);
            broker.restart();

            assertCode(XA_RETRY, () -> resource.commit(XID, false));
            assertCode(XAER_RMFAIL, () -> TestXid.recover(resource));
            connect();
            assertInDoubt();
        }

        @Test
        void aRollbackThatCannotReachItsBrokerFailsAndTheNextConnectionCarriesItOut() throws Exception {
            invoiceAnOrder();
            resource.prepare(XID);
            broker.restart();

            assertCode(XAER_RMFAIL, () -> resource.rollback(XID));
            connect();
            assertRolledBack();
        }

        @Test
        void onlyTheManagerEndsTheTransaction() {
            assertThatThrownBy(context::commit).isInstanceOf(TransactionInProgressRuntimeException.class);
            assertThatThrownBy(context::rollback).isInstanceOf(TransactionInProgressRuntimeException.class);
        }
    }

    private void invoiceAnOrder() throws XAException {
        given(ORDERS, "order");
        inBranch(XID, TMNOFLAGS, () -> {
            try (JMSConsumer consumer = context.createConsumer(ORDERS)) {
                next(consumer);
            }
            send(context, INVOICES, "invoice");
        });
    }

    private void inBranch(Xid xid, int flags, Executable work) throws XAException {
        resource.start(xid, flags);
        assertDoesNotThrow(work);
        resource.end(xid, TMSUCCESS);
    }

    private void prepareIf(boolean prepare) throws XAException {
        if (prepare) {
            assertThat(resource.prepare(XID)).isEqualTo(XA_OK);
        }
    }

    private void restart() throws Exception {
        broker.restart();
        connect();
    }

    private void assertInDoubt() throws XAException {
        assertThat(TestXid.recover(resource)).containsExactly(XID);
        assertThat(contentOf(ORDERS)).isEmpty();
        assertThat(contentOf(INVOICES)).isEmpty();
    }

    private void assertCommitted() throws Exception {
        restart();
        assertThat(TestXid.recover(resource)).isEmpty();
        assertThat(contentOf(ORDERS)).isEmpty();
        assertThat(contentOf(INVOICES)).containsExactly("invoice");
    }

    private void assertRolledBack() throws Exception {
        assertThat(browse(broker.context(), ORDERS)).containsExactly("order");
        restart();
        assertThat(TestXid.recover(resource)).isEmpty();
        assertThat(takeCounted(context.createConsumer(ORDERS), 1)).containsExactly("order#2");
        assertThat(contentOf(INVOICES)).isEmpty();
    }

    private static void assertCode(int errorCode, ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOfSatisfying(XAException.class, e -> {
            assertThat(e.errorCode).as(e.getMessage()).isEqualTo(errorCode);
            assertThat(e.getMessage()).isNotBlank();
        });
    }
}
