package io.ferrymq.server.bridge.foreign;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The properties that keep what a send to the other side replaces. A message that crosses again keeps its first. */
final class Originals {
    static final String MESSAGE_ID = "JMS_FerryOriginalMessageID";
    static final String TIMESTAMP = "JMS_FerryOriginalTimestamp";

    /** Only where {@code JMSReplyTo} cannot be carried. */
    static final String REPLY_TO = "JMS_FerryOriginalReplyTo";

    private Originals() {}

    static void keep(Map<String, @Nullable Object> properties, @Nullable String messageId, long timestamp) {
        if (messageId != null) {
            properties.putIfAbsent(MESSAGE_ID, messageId);
        }
        if (timestamp != 0) {
            properties.putIfAbsent(TIMESTAMP, timestamp);
        }
    }
}
