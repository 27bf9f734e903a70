package io.ferrymq.container.clerks;

import io.ferrymq.container.app.Call;
import io.ferrymq.container.app.Journal;
import io.ferrymq.container.app.Patience;
import io.ferrymq.container.app.Rows;
import io.ferrymq.container.server.Names;
import jakarta.annotation.Resource;
import jakarta.ejb.ApplicationException;
import jakarta.ejb.MessageDrivenContext;
import jakarta.inject.Inject;
import jakarta.jms.JMSConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;

/** For each message, sends one and inserts a row, both named after the attempt. The text names the {@link Ending}. */
public abstract class Clerk {
    /** Begins the text of a message that follows a test's own, to show when that one is finished with. */
    public static final String LAST = "last";

    @Resource
    protected MessageDrivenContext context;

    @Resource
    private TransactionSynchronizationRegistry transactions;

    @Inject
    @JMSConnectionFactory(Names.XA_FACTORY)
    private JMSContext jms;

    @ApplicationException
    public static final class Complaint extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    public static String outputOf(String queue) {
        return queue + ".out";
    }

    protected final void handle(Message message) {
        Call call = Journal.record(message);
        work(call);
        end(endingOf(call));
    }

    protected final void work(Call call) {
        jms.createProducer().send(jms.createQueue(outputOf(call.destination())), call.label());
        Rows.insert(call.destination(), call.label());
    }

    protected final void end(Ending ending) {
        switch (ending) {
            case ROLLBACK_ONLY -> setRollbackOnly();
            case EXCEPTION -> throw new IllegalArgumentException("The first attempt fails.");
            case APPLICATION_EXCEPTION -> throw new Complaint();
            case TIMEOUT -> awaitTimeout();
            case VETO -> new Veto().enlist();
            default -> {}
        }
    }

    /** Outwaits the test, so that giving up cannot pass for a timeout. */
    private void awaitTimeout() {
        Patience.await()
                .atMost(Patience.LIMIT.multipliedBy(2))
                .until(() -> transactions.getTransactionStatus() != Status.STATUS_ACTIVE);
    }

    protected void setRollbackOnly() {
        context.setRollbackOnly();
    }

    protected static Ending endingOf(Call call) {
        return call.attempt() == 1 && !call.text().startsWith(LAST) ? Ending.valueOf(call.text()) : Ending.COMMIT;
    }
}
