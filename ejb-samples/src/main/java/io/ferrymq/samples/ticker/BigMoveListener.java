package io.ferrymq.samples.ticker;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Gets one exchange's big moves. The wildcard picks the topics, and the selector picks among their messages. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = PriceTopics.DOVER),
            @ActivationConfigProperty(
                    propertyName = "messageSelector",
                    propertyValue = "change NOT BETWEEN -1.5 AND 1.5 AND closing IS NULL")
        })
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class BigMoveListener implements MessageListener {
    @Inject
    private PriceBoard board;

    @Override
    public void onMessage(Message message) {
        Price.from(message).ifPresent(board::addBigMove);
    }
}
