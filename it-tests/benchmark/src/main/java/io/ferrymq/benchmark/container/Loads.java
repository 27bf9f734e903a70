package io.ferrymq.benchmark.container;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;

import io.ferrymq.benchmark.container.beans.BatchBean;
import io.ferrymq.benchmark.container.beans.ContextSenderBean;
import io.ferrymq.benchmark.container.beans.Names;
import io.ferrymq.benchmark.container.beans.Receiver;
import io.ferrymq.benchmark.container.beans.Sender;
import io.ferrymq.benchmark.container.beans.SessionSenderBean;
import io.ferrymq.benchmark.measure.Audit;
import io.ferrymq.benchmark.measure.Callers;
import io.ferrymq.benchmark.measure.Load;
import io.ferrymq.benchmark.measure.Payloads;
import io.ferrymq.benchmark.measure.Stopwatch;
import io.ferrymq.benchmark.measure.Timing;
import jakarta.jms.Queue;
import java.util.Map;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** The work of each row, which is the same for every adapter. Each trial leaves the queues and the database empty. */
final class Loads {
    private static final int BODY_BYTES = 1024;
    private static final String SESSION_BEANS = "session-beans";
    private static final String INBOX = "inbox";
    private static final String OUTBOX = "outbox";

    /** A bean cannot see its transaction end, and Payara rolls back those still open when the bean is undeployed. */
    private static final long LAST_COMMITS_MILLIS = 250;

    private final Server server;
    private final Adapter adapter;
    private final Database database = new Database();
    private final Backlog inbox;
    private final Backlog outbox;

    Loads(Server server, Adapter adapter) throws Exception {
        this.server = server;
        this.adapter = adapter;
        server.createDataSource(Names.DATABASE);
        server.createConnectionFactory(Names.FACTORY, adapter);
        server.createQueue(Names.INBOX, INBOX, adapter);
        server.createQueue(Names.OUTBOX, OUTBOX, adapter);
        server.deploy(Archives.sessionBeans(
                SESSION_BEANS, BatchBean.class, ContextSenderBean.class, SessionSenderBean.class));
        BatchBean batches = (BatchBean) lookUp(BatchBean.class);
        inbox = new Backlog(batches, (Queue) lookUp(Names.INBOX));
        outbox = new Backlog(batches, (Queue) lookUp(Names.OUTBOX));
    }

    Load of(Row row) {
        return messages -> {
            Payloads payloads = new Payloads(messages, BODY_BYTES);
            Timing timing = row.work() == Row.Work.SEND ? send(row, payloads) : drain(row, payloads);
            switch (row.work()) {
                case RELAY, SEND -> outbox.verifyHolds(payloads);
                case INSERT -> database.verifyHolds(payloads);
                case DRAIN, DRAIN_NON_PERSISTENT -> {}
            }
            return timing;
        };
    }

    private static Timing send(Row row, Payloads payloads) throws Exception {
        Sender sender = (Sender) lookUp(row.bean());
        return Callers.time(row.concurrency(), payloads.count(), number -> sender.send(payloads.body(number)));
    }

    private Timing drain(Row row, Payloads payloads) throws Exception {
        inbox.fill(payloads, row.work() == Row.Work.DRAIN_NON_PERSISTENT ? NON_PERSISTENT : PERSISTENT);
        Audit audit = new Audit("the bean's deliveries", payloads);
        Stopwatch stopwatch = new Stopwatch(payloads.count());
        Receiver.observe(body -> {
            audit.record(body);
            stopwatch.tick();
        });
        Map<String, String> activation = adapter.activation(INBOX, row.concurrency());
        String application =
                server.deploy(Archives.messageDrivenBean(row.bean(), row.concurrency(), adapter.name(), activation));
        Timing timing = stopwatch.await();
        Thread.sleep(LAST_COMMITS_MILLIS);
        server.undeploy(application);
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
