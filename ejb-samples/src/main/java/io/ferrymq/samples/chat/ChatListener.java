package io.ferrymq.samples.chat;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.Topic;

/** Hears every room for the browsers, through {@code chat.*}. One session keeps the lines in order. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = ChatRooms.ALL_TOPICS),
            @ActivationConfigProperty(propertyName = "maxSessions", propertyValue = "1")
        })
public class ChatListener implements MessageListener {
    @Inject
    private ChatRooms rooms;

    @Override
    public void onMessage(Message message) {
        try {
            // The topic that it was sent to, and not the wildcard.
            String topic = ((Topic) message.getJMSDestination()).getTopicName();
            String room = topic.substring(ChatRooms.TOPIC_PREFIX.length());
            ChatLine.from(message).ifPresent(line -> rooms.hear(room, line));
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}
