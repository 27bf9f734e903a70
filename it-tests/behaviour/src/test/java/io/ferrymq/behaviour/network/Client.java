package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.send;

import io.ferrymq.behaviour.fixture.Branches;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.jms.XAJMSContext;
import java.util.List;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;

/** An application with one URL. Each context has a connection of its own, and is closed after the test. */
public record Client(FerryConnectionFactory factory, Rig rig) {
    public JMSContext context() {
        return context(JMSContext.AUTO_ACKNOWLEDGE);
    }

    public JMSContext context(int sessionMode) {
        return rig.closeLater(factory.createContext(sessionMode));
    }

    public XAJMSContext xaContext() {
        return rig.closeLater(factory.createXAContext());
    }

    /** Returns the resource of a new connection, whose branch has sent this text and ended. */
    public XAResource branchThatSent(TestXid xid, Queue queue, String text) throws XAException {
        XAJMSContext context = xaContext();
        return Branches.run(context, xid, () -> send(context, queue, text));
    }

    public List<TestXid> preparedBranches() throws XAException {
        return TestXid.recover(xaContext().getXAResource());
    }

    public void given(Destination destination, String... texts) {
        try (JMSContext context = factory.createContext()) {
            send(context, destination, texts);
        }
    }

    /** Consumes all that a queue without consumers has ready. */
    public List<String> contentOf(Queue queue) {
        try (JMSContext context = factory.createContext()) {
            return drain(context, queue);
        }
    }
}
