package io.ferrymq.container.clerks;

import io.ferrymq.container.app.Call;
import io.ferrymq.container.app.Journal;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.HeuristicRollbackException;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.SystemException;
import jakarta.transaction.UserTransaction;

/** Works in a transaction of its own, and returns normally if that rolls back. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = BeanManagedClerk.QUEUE),
            @ActivationConfigProperty(propertyName = "maxSessions", propertyValue = "1"),
            @ActivationConfigProperty(propertyName = "redeliveryDelay", propertyValue = "0")
        })
@TransactionManagement(TransactionManagementType.BEAN)
public class BeanManagedClerk extends Clerk implements MessageListener {
    public static final String QUEUE = "beanManaged";

    private static final int SHORT_TIMEOUT_SECONDS = 2;

    @Override
    public void onMessage(Message message) {
        Call call = Journal.record(message);
        Ending ending = endingOf(call);
        UserTransaction transaction = context.getUserTransaction();
        try {
            transaction.setTransactionTimeout(ending == Ending.TIMEOUT ? SHORT_TIMEOUT_SECONDS : 0);
            transaction.begin();
            work(call);
            end(ending);
            if (ending != Ending.LEFT_OPEN) {
                transaction.commit();
            }
        } catch (RollbackException e) {
            return;
        } catch (SystemException | NotSupportedException | HeuristicMixedException | HeuristicRollbackException e) {
            throw new IllegalStateException(e);
        }
        if (ending == Ending.EXCEPTION_AFTER_COMMIT) {
            end(Ending.EXCEPTION);
        }
    }

    @Override
    protected void setRollbackOnly() {
        try {
            context.getUserTransaction().setRollbackOnly();
        } catch (SystemException e) {
            throw new IllegalStateException(e);
        }
    }
}
