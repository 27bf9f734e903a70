package io.ferrymq.benchmark.container.beans;

import io.ferrymq.api.BatchListener;
import jakarta.ejb.MessageDriven;
import jakarta.jms.Message;
import java.util.List;

/** Only receives, a batch in each of the container's transactions. */
@MessageDriven(messageListenerInterface = BatchListener.class)
public class BatchDrainBean extends Receiver implements BatchListener {
    @Override
    public void onMessages(List<Message> messages) {
        messages.forEach(this::onMessage);
    }
}
