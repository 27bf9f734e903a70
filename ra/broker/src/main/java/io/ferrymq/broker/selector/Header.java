package io.ferrymq.broker.selector;

import static java.util.stream.Collectors.toUnmodifiableMap;

import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values that a selector can name and that are not among the properties that the producer encoded. */
enum Header {
    DELIVERY_MODE("JMSDeliveryMode", Type.STRING),
    PRIORITY("JMSPriority", Type.NUMBER),
    MESSAGE_ID("JMSMessageID", Type.STRING),
    TIMESTAMP("JMSTimestamp", Type.NUMBER),
    CORRELATION_ID("JMSCorrelationID", Type.STRING),
    TYPE("JMSType", Type.STRING),
    DELIVERY_COUNT("JMSXDeliveryCount", Type.NUMBER);

    private static final Map<String, Header> BY_IDENTIFIER =
            Arrays.stream(values()).collect(toUnmodifiableMap(header -> header.identifier, header -> header));
    private static final Set<String> FORBIDDEN =
            Set.of("JMSDestination", "JMSReplyTo", "JMSRedelivered", "JMSExpiration", "JMSDeliveryTime");

    private final String identifier;
    final Type type;

    Header(String identifier, Type type) {
        this.identifier = identifier;
        this.type = type;
    }

    static @Nullable Header named(String identifier) {
        return BY_IDENTIFIER.get(identifier);
    }

    /** Tells whether this names one of the headers that the specification keeps out of selectors. */
    static boolean isForbidden(String identifier) {
        return FORBIDDEN.contains(identifier);
    }

    @Override
    public String toString() {
        return identifier;
    }
}
