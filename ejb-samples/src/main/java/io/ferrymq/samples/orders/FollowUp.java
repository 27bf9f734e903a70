package io.ferrymq.samples.orders;

import jakarta.annotation.Resource;
import jakarta.ejb.EJBException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.HeuristicRollbackException;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.SystemException;
import jakarta.transaction.UserTransaction;

/**
 * Step 3: follows up a confirmation. {@code WEB-INF/ejb-jar.xml} declares this bean, with bean-managed transactions.
 *
 * <p>The receipt is no part of such a transaction: returning consumes the message, and throwing has it delivered again.
 * So does a crash just after the commit, which is why the work must be safe to repeat.
 */
public class FollowUp implements MessageListener {
    @PersistenceContext
    private EntityManager database;

    @Resource
    private UserTransaction transaction;

    @Override
    public void onMessage(Message confirmation) {
        try {
            String orderId = confirmation.getBody(String.class);
            transaction.begin();
            ConfirmedOrder order = database.find(ConfirmedOrder.class, orderId);
            if (order == null) {
                // XA commits the broker and the database one after the other, so a confirmation can
                // arrive a moment before its row is visible. The redelivery will find the row.
                transaction.rollback();
                throw new OrderNotVisibleException(orderId);
            }
            order.followUp();
            transaction.commit();
        } catch (JMSException
                | NotSupportedException
                | SystemException
                | RollbackException
                | HeuristicMixedException
                | HeuristicRollbackException e) {
            throw new EJBException(e);
        }
    }
}
