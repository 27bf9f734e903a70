package io.ferrymq.benchmark.container;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;

import io.ferrymq.benchmark.container.beans.BatchBean;
import io.ferrymq.benchmark.container.beans.Names;
import io.ferrymq.benchmark.container.beans.Receiver;
import io.ferrymq.benchmark.container.beans.Sender;
import io.ferrymq.benchmark.measure.Audit;
import io.ferrymq.benchmark.measure.Callers;
import io.ferrymq.benchmark.measure.Load;
import io.ferrymq.benchmark.measure.Payloads;
import io.ferrymq.benchmark.measure.Stopwatch;
import io.ferrymq.benchmark.measure.Timing;
import io.ferrymq.benchmark.messages.Form;
import io.ferrymq.benchmark.messages.GroupOrder;
import jakarta.jms.Queue;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/** The work of each row, which is the same for every adapter. Each trial leaves the queues and the database empty. */
final class Loads {
    static final String SESSION_BEANS = "session-beans";

    /** Few enough for every broker to hold in memory. */
    private static final int MAX_BACKLOG_BYTES = 320 << 20;

    /** A bean cannot see its transaction end, and Payara rolls back those still open when the bean is undeployed. */
    private static final long LAST_COMMITS_MILLIS = 250;

    /** The application server. */
    @FunctionalInterface
    interface Host {
        /** Deploys the row's message-driven bean on the inbox. */
        Deployment activate(Row row) throws Exception;
    }

    @FunctionalInterface
    interface Deployment {
        void undeploy() throws Exception;
    }

    private final Host host;
    private final Backlog inbox;
    private final Backlog outbox;
    private @Nullable Database database;

    /** The host must have the resources and the session beans already. */
    Loads(Host host) throws NamingException {
        this.host = host;
        BatchBean batches = (BatchBean) lookUp(BatchBean.class);
        inbox = new Backlog(batches, (Queue) lookUp(Names.INBOX));
        outbox = new Backlog(batches, (Queue) lookUp(Names.OUTBOX));
    }

    Load of(Row row) {
        return messages -> {
            Payloads payloads =
                    new Payloads(Math.min(messages, MAX_BACKLOG_BYTES / row.payloadBytes()), row.payloadBytes());
            return switch (row.work()) {
                case DRAIN, DRAIN_NON_PERSISTENT -> drain(row, payloads);
                case RELAY, SEND -> {
                    Timing timing = row.work() == Row.Work.SEND ? send(row, payloads) : drain(row, payloads);
                    outbox.verifyHolds(payloads);
                    yield timing;
                }
                case INSERT -> {
                    // Only now, since the other rows also run where there is no H2.
                    database = database == null ? new Database() : database;
                    Timing timing = drain(row, payloads);
                    database.verifyHolds(payloads);
                    yield timing;
                }
            };
        };
    }

    private static Timing send(Row row, Payloads payloads) throws Exception {
        Sender sender = (Sender) lookUp(row.bean());
        return Callers.time(row.concurrency(), payloads.count(), number -> sender.send(payloads.body(number)));
    }

    private Timing drain(Row row, Payloads payloads) throws Exception {
        inbox.fill(payloads, row.form(), row.work() == Row.Work.DRAIN_NON_PERSISTENT ? NON_PERSISTENT : PERSISTENT);
        Audit audit = new Audit("the bean's deliveries", payloads);
        Stopwatch stopwatch = new Stopwatch(payloads.count());
        GroupOrder order = new GroupOrder();
        Receiver.observe(row.form(), body -> {
            if (row.form() == Form.GROUPED && !order.isNext(Payloads.claimedNumber(body))) {
                audit.reject("message " + Payloads.claimedNumber(body) + " was out of its group's order");
            }
            audit.record(body);
            stopwatch.tick();
        });
        Deployment bean = host.activate(row);
        Timing timing = stopwatch.await();
        Thread.sleep(LAST_COMMITS_MILLIS);
        bean.undeploy();
        audit.verify();
        inbox.verifyEmpty();
        return timing;
    }

    private static Object lookUp(Class<?> sessionBean) throws NamingException {
        return lookUp("java:global/" + SESSION_BEANS + "/" + sessionBean.getSimpleName());
    }

    private static Object lookUp(String jndiName) throws NamingException {
        return InitialContext.doLookup(jndiName);
    }
}
