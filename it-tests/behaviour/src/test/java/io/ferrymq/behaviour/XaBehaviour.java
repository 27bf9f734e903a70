package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.XA_OK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.TestXid;
import jakarta.jms.JMSConsumer;
import jakarta.jms.XAJMSContext;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.function.Executable;

/** What the tests of XA start with: one connection, and a branch that turns an order into an invoice. */
abstract class XaBehaviour extends Behaviour {
    static final TestXid XID = new TestXid("first");
    static final TestXid OTHER_XID = new TestXid("second");

    XAJMSContext context;
    XAResource resource;

    @BeforeEach
    void connect() {
        context = broker.xaContext();
        resource = context.getXAResource();
    }

    void invoiceAnOrder() throws XAException {
        given(ORDERS, "order");
        inBranch(XID, TMNOFLAGS, () -> {
            try (JMSConsumer consumer = context.createConsumer(ORDERS)) {
                next(consumer);
            }
            send(context, INVOICES, "invoice");
        });
    }

    void inBranch(Xid xid, int flags, Executable work) throws XAException {
        resource.start(xid, flags);
        assertDoesNotThrow(work);
        resource.end(xid, TMSUCCESS);
    }

    void prepareIf(boolean prepare) throws XAException {
        if (prepare) {
            assertThat(resource.prepare(XID)).isEqualTo(XA_OK);
        }
    }

    void restart() throws Exception {
        broker.restart();
        connect();
    }

    void assertInDoubt() throws XAException {
        assertThat(TestXid.recover(resource)).containsExactly(XID);
        assertThat(contentOf(ORDERS)).isEmpty();
        assertThat(contentOf(INVOICES)).isEmpty();
    }

    void assertCommitted() throws Exception {
        restart();
        assertThat(TestXid.recover(resource)).isEmpty();
        assertThat(contentOf(ORDERS)).isEmpty();
        assertThat(contentOf(INVOICES)).containsExactly("invoice");
    }

    void assertRolledBack() throws Exception {
        assertThat(waitingIn(ORDERS)).containsExactly("order");
        restart();
        assertThat(TestXid.recover(resource)).isEmpty();
        assertThat(takeCounted(context.createConsumer(ORDERS), 1)).containsExactly("order#2");
        assertThat(contentOf(INVOICES)).isEmpty();
    }
}
