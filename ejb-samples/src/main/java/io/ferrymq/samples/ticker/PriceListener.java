package io.ferrymq.samples.ticker;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Gets every price, through {@code prices.#}. One session keeps them in order, and none is worth a second attempt. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = PriceTopics.ALL),
            @ActivationConfigProperty(propertyName = "maxSessions", propertyValue = "1"),
            @ActivationConfigProperty(propertyName = "maxDeliveryAttempts", propertyValue = "1")
        })
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class PriceListener implements MessageListener {
    @Inject
    private PriceBoard board;

    @Override
    public void onMessage(Message message) {
        Price.from(message).ifPresent(board::update);
    }
}
