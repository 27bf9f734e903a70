package io.ferrymq.container.batch;

import io.ferrymq.api.BatchListener;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.jms.Message;
import java.util.List;

/** An {@link Auditor} without a transaction, whose rows therefore stay. */
public class UntransactedAuditor extends Auditor implements BatchListener {
    @Override
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    public void onMessages(List<Message> messages) {
        super.onMessages(messages);
    }
}
