package io.ferrymq.behaviour.crash;

import io.ferrymq.behaviour.crash.Report.Progress;
import io.ferrymq.behaviour.crash.Role.Manner;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.TransactionRolledBackRuntimeException;
import jakarta.jms.XAJMSContext;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** One thread of the {@link Load}, which does one unit of work after another and reports each stage before the next. */
final class Actor {
    private static final int SMALL = 200;
    private static final int BULKY = 24 * 1024;

    /** Enough to travel in fragments. */
    private static final int HUGE = 300 * 1024;

    /** Enough bulky messages to be staged in the log before they commit. */
    private static final int MANY = 30;

    private static final int ABANDON_EVERY = 20;

    /** A JVM remembers each branch that it has prepared until it finishes it or disconnects. */
    private static final int MOST_ABANDONED = 20;

    private final Role role;
    private final String name;
    private final JMSContext context;
    private final @Nullable JMSConsumer source;
    private final Random random;
    private int branches;

    Actor(FerryConnectionFactory factory, Role role, String name) {
        this.role = role;
        this.name = name;
        context = role.manner == Manner.XA ? factory.createXAContext() : factory.createContext(role.manner.sessionMode);
        source = role.source == null ? null : role.source.consumerIn(context);
        random = new Random(name.hashCode());
    }

    /** Senders pause between units, so that the consumers keep up. */
    void play(int pauseMillis) {
        try {
            for (int number = 0; ; number++) {
                work(name + "-" + number);
                if (source == null) {
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(random.nextInt(2 * pauseMillis + 1)));
                }
            }
        } catch (JMSException | XAException e) {
            Load.fail(e);
        }
    }

    private void work(String unit) throws JMSException, XAException {
        if (role.manner == Manner.PLAIN) {
            Progress progress = new Progress(unit, 1, Stage.ENDING);
            progress.print();
            Letters.send(context, role.target, unit + "/0", random.nextInt(200) == 0 ? HUGE : SMALL);
            progress.at(Stage.COMMITTED).print();
        } else if (context instanceof XAJMSContext xa && role.manner == Manner.XA) {
            workInBranch(unit, xa.getXAResource());
        } else {
            endLocally(sendOrMove(unit));
        }
    }

    private Progress sendOrMove(String unit) throws JMSException {
        return new Progress(unit, source == null ? sendSome(unit) : moveSome(unit), Stage.ENDING);
    }

    private int sendSome(String unit) {
        boolean large = random.nextInt(50) == 0;
        int count = large ? MANY : random.nextInt(1, 5);
        for (int i = 0; i < count; i++) {
            Letters.send(context, role.target, unit + "/" + i, large || random.nextInt(10) == 0 ? BULKY : SMALL);
        }
        return count;
    }

    /** Returns how many it sent. */
    private int moveSome(String unit) throws JMSException {
        int most = random.nextInt(1, 40);
        int count = 0;
        for (Message message = source.receive();
                message != null;
                message = count < most ? source.receiveNoWait() : null) {
            Report.Sighting.of(unit, message).print();
            if (role.target != null) {
                Letters.send(context, role.target, unit + "/" + count, SMALL);
            }
            count++;
        }
        return role.target == null ? 0 : count;
    }

    private void endLocally(Progress progress) {
        boolean transacted = context.getTransacted();
        if (random.nextInt(10) == 0) {
            progress.at(Stage.DOOMED).print();
            Runnable undo = transacted ? context::rollback : context::recover;
            undo.run();
            progress.at(Stage.ROLLED_BACK).print();
            return;
        }
        progress.print();
        try {
            Runnable confirm = transacted ? context::commit : context::acknowledge;
            confirm.run();
            progress.at(Stage.COMMITTED).print();
        } catch (TransactionRolledBackRuntimeException e) {
            progress.at(Stage.ROLLED_BACK).print();
        }
    }

    private void workInBranch(String unit, XAResource resource) throws JMSException, XAException {
        Xid xid = new TestXid(unit);
        resource.start(xid, XAResource.TMNOFLAGS);
        Progress progress = sendOrMove(unit);
        resource.end(xid, XAResource.TMSUCCESS);
        progress.print();
        boolean abandon = ++branches % ABANDON_EVERY == 0 && branches / ABANDON_EVERY <= MOST_ABANDONED;
        try {
            if (!abandon && random.nextInt(3) == 0) {
                resource.commit(xid, true);
                progress.at(Stage.COMMITTED).print();
                return;
            }
            resource.prepare(xid);
        } catch (XAException e) {
            if (e.errorCode != XAException.XA_RBROLLBACK) {
                throw e;
            }
            progress.at(Stage.ROLLED_BACK).print();
            return;
        }
        progress.at(abandon ? Stage.ABANDONED : Stage.PREPARED).print();
        if (!abandon) {
            finishPrepared(resource, xid, progress);
        }
    }

    private void finishPrepared(XAResource resource, Xid xid, Progress progress) throws XAException {
        if (random.nextInt(10) == 0) {
            progress.at(Stage.DOOMED).print();
            resource.rollback(xid);
            progress.at(Stage.ROLLED_BACK).print();
        } else {
            progress.at(Stage.DECIDED).print();
            resource.commit(xid, false);
            progress.at(Stage.COMMITTED).print();
        }
    }
}
