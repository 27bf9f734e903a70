package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMRESUME;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.TMSUSPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.DataDirectory;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.TransactionRolledBackRuntimeException;
import jakarta.jms.XAJMSContext;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which resources may share a branch, and how a session enters and leaves one. */
class XaAssociationTest extends XaBehaviour {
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

    private XAResource stranger(InvocationHandler answers) {
        return (XAResource)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {XAResource.class}, answers);
    }
}
