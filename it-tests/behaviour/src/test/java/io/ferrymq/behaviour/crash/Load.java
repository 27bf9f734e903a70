package io.ferrymq.behaviour.crash;

import static io.ferrymq.behaviour.fixture.Texts.padded;
import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;

import io.ferrymq.behaviour.fixture.ChildJvm;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.jms.destination.FerryQueue;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.XAJMSContext;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/**
 * The program that is killed, and one of its threads. Senders fill {@link #WAITING} with bulky messages, and movers
 * replace each with a small one in {@link #DONE}. Half of each use local transactions, and half use XA.
 */
final class Load {
    static final Queue WAITING = new FerryQueue("waiting");
    static final Queue DONE = new FerryQueue("done");
    static final String ID = "id";
    static final String SENT_BY = "sentBy";
    static final String MOVED_BY = "movedBy";

    private static final int BODY_CHARACTERS = 24 * 1024;
    /** Enough messages to be staged in the log before they commit. */
    private static final int LARGE = 30;

    private static final int ABANDON_EVERY = 20;

    private final String name;
    private final JMSContext context;
    private final @Nullable JMSConsumer source;
    private final @Nullable XAResource resource;
    private final Random random;
    private int ended;

    private Load(FerryConnectionFactory factory, String name) {
        this.name = name;
        if (name.contains("xa")) {
            XAJMSContext xaContext = factory.createXAContext();
            context = xaContext;
            resource = xaContext.getXAResource();
        } else {
            context = factory.createContext(SESSION_TRANSACTED);
            resource = null;
        }
        source = name.startsWith("move") ? context.createConsumer(WAITING) : null;
        random = new Random(name.hashCode());
    }

    /** Takes the broker's URL, and the round's number. */
    public static void main(String[] arguments) throws IOException {
        FerryConnectionFactory factory = new FerryConnectionFactory(arguments[0]);
        for (String role : List.of("send-local", "send-xa", "move-local", "move-xa")) {
            new Thread(new Load(factory, role + "-" + arguments[1])::run).start();
        }
        ChildJvm.awaitKill();
    }

    static String bodyOf(String id) {
        return padded(id, BODY_CHARACTERS);
    }

    private void run() {
        try {
            for (int number = 0; ; number++) {
                transact(name + "-" + number);
            }
        } catch (JMSException | XAException | RuntimeException e) {
            System.getLogger(name).log(System.Logger.Level.ERROR, "The load has failed", e);
            Runtime.getRuntime().halt(1);
        }
    }

    private void transact(String transaction) throws JMSException, XAException {
        Xid xid = new TestXid(transaction);
        if (resource != null) {
            resource.start(xid, TMNOFLAGS);
        }
        Report report =
                new Report(transaction, source == null ? sendSome(transaction) : moveSome(transaction), Stage.ENDING);
        if (resource == null) {
            endLocally(report);
        } else {
            resource.end(xid, TMSUCCESS);
            endBranch(xid, report);
        }
    }

    private int sendSome(String transaction) {
        int size = random.nextInt(25) == 0 ? LARGE : random.nextInt(1, 5);
        for (int i = 0; i < size; i++) {
            String id = transaction + "/" + i;
            context.createProducer()
                    .setProperty(ID, id)
                    .setProperty(SENT_BY, transaction)
                    .send(WAITING, bodyOf(id));
        }
        return size;
    }

    private int moveSome(String transaction) throws JMSException {
        int most = random.nextInt(1, 20);
        int size = 0;
        for (Message message = source.receive();
                message != null;
                message = size < most ? source.receiveNoWait() : null) {
            context.createProducer()
                    .setProperty(ID, message.getStringProperty(ID))
                    .setProperty(SENT_BY, message.getStringProperty(SENT_BY))
                    .setProperty(MOVED_BY, transaction)
                    .send(DONE, Integer.toString(textOf(message).hashCode()));
            size++;
        }
        return size;
    }

    private void endLocally(Report report) {
        if (random.nextInt(10) == 0) {
            report.at(Stage.DOOMED).print();
            context.rollback();
            report.at(Stage.ROLLED_BACK).print();
        } else {
            report.print();
            context.commit();
            report.at(Stage.COMMITTED).print();
        }
    }

    private void endBranch(Xid xid, Report report) throws XAException {
        report.print();
        boolean abandon = ++ended % ABANDON_EVERY == 0;
        if (!abandon && random.nextInt(3) == 0) {
            resource.commit(xid, true);
            report.at(Stage.COMMITTED).print();
            return;
        }
        resource.prepare(xid);
        report.at(abandon ? Stage.ABANDONED : Stage.PREPARED).print();
        if (!abandon) {
            finishPrepared(xid, report);
        }
    }

    private void finishPrepared(Xid xid, Report report) throws XAException {
        if (random.nextInt(10) == 0) {
            report.at(Stage.DOOMED).print();
            resource.rollback(xid);
            report.at(Stage.ROLLED_BACK).print();
        } else {
            report.at(Stage.DECIDED).print();
            resource.commit(xid, false);
            report.at(Stage.COMMITTED).print();
        }
    }
}
