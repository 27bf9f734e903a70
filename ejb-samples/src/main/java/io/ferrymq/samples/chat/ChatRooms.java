package io.ferrymq.samples.chat;

import io.ferrymq.samples.Ferry;
import io.ferrymq.samples.Latest;
import jakarta.annotation.Resource;
import jakarta.ejb.Singleton;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSDestinationDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sends a browser's lines, and keeps the latest that were heard in each room. The container's lock guards them. */
@Singleton
@JMSDestinationDefinition(
        name = ChatRooms.ALL_TOPICS,
        destinationName = ChatRooms.TOPIC_PREFIX + "*",
        interfaceName = "jakarta.jms.Topic",
        resourceAdapter = Ferry.ADAPTER)
public class ChatRooms {
    static final String ALL_TOPICS = "java:app/jms/allRooms";
    static final String TOPIC_PREFIX = "chat.";
    static final List<String> NAMES = List.of("lobby", "bridge", "galley");

    private static final int MAX_LINES = 50;

    private final Map<String, Latest<ChatLine>> heard = new HashMap<>();

    @Resource(lookup = Ferry.CONNECTION_FACTORY)
    private ConnectionFactory factory;

    /** The line comes back through {@link ChatListener}, as everybody else's do. */
    public void say(String room, ChatLine line) {
        try (JMSContext jms = factory.createContext()) {
            line.send(jms, jms.createTopic(TOPIC_PREFIX + room));
        }
    }

    public void hear(String room, ChatLine line) {
        if (NAMES.contains(room)) {
            latest(room).add(line);
        }
    }

    public List<ChatLine> lines(String room) {
        return latest(room).newestFirst();
    }

    private Latest<ChatLine> latest(String room) {
        return heard.computeIfAbsent(room, name -> new Latest<>(MAX_LINES));
    }
}
