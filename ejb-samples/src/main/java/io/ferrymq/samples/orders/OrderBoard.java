package io.ferrymq.samples.orders;

import io.ferrymq.samples.Ferry;
import io.ferrymq.samples.Latest;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Named;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.Enumeration;
import java.util.List;

/** What the page shows: the latest of each kind, newest first. */
@Named
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class OrderBoard {
    private static final int MAX_ROWS = 20;

    @PersistenceContext
    private EntityManager database;

    @Resource(lookup = Ferry.CONNECTION_FACTORY)
    private ConnectionFactory factory;

    @Resource(lookup = OrderQueues.DEAD_LETTERS)
    private Queue deadLetters;

    public List<ConfirmedOrder> confirmedOrders() {
        return database.createQuery("select o from ConfirmedOrder o order by o.confirmedAt desc", ConfirmedOrder.class)
                .setMaxResults(MAX_ROWS)
                .getResultList();
    }

    public List<FailedAttempt> failedAttempts() {
        return database.createQuery("select a from FailedAttempt a order by a.failedAt desc", FailedAttempt.class)
                .setMaxResults(MAX_ROWS)
                .getResultList();
    }

    public List<AuditedBatch> auditedBatches() {
        return database.createQuery("select b from AuditedBatch b order by b.auditedAt desc", AuditedBatch.class)
                .setMaxResults(MAX_ROWS)
                .getResultList();
    }

    /** Browsing leaves the messages on the queue. */
    public List<DeadLetter> deadLetters() throws JMSException {
        var latest = new Latest<DeadLetter>(MAX_ROWS);
        try (JMSContext jms = factory.createContext();
                QueueBrowser browser = jms.createBrowser(deadLetters)) {
            for (Enumeration<?> messages = browser.getEnumeration(); messages.hasMoreElements(); ) {
                latest.add(DeadLetter.from((Message) messages.nextElement()));
            }
        }
        return latest.newestFirst();
    }
}
