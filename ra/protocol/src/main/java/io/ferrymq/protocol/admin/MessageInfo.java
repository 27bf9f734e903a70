package io.ferrymq.protocol.admin;

import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A message, as text and numbers. All its text comes from applications, and may hold any character.
 *
 * @param destination where it was first sent
 * @param dueAt when a delayed message will be delivered, or tried again; zero if it is ready
 * @param deliveryCount the {@code JMSXDeliveryCount} of its next delivery
 * @param correlationId in hexadecimal if it was set as bytes
 * @param size with its headers
 */
public record MessageInfo(
        String id,
        Address destination,
        boolean persistent,
        int priority,
        long timestamp,
        long expiration,
        long dueAt,
        int deliveryCount,
        @MayBeAbsent @Nullable Address replyTo,
        @MayBeAbsent @Nullable String correlationId,
        @MayBeAbsent @Nullable String type,
        List<Property> properties,
        int size,
        Preview body) {
    /** The type is {@code string}, {@code int}, {@code boolean} and so on, or {@code null}. */
    public record Property(String name, String type, String value) {}

    /**
     * The start of a body.
     *
     * @param text a text as it is; a map as {@code name = value} lines; a stream as a line for each value; bytes and
     *     serialized objects in hexadecimal
     * @param complete whether that is all of it
     */
    public record Preview(BodyType type, int size, String text, boolean complete) {}

    /** Describes a message, with up to this much of its body. */
    public static MessageInfo of(EncodedMessage message, int deliveryCount, long dueAt, int previewBytes) {
        return Portraits.of(message, message.deliveryCount(deliveryCount), dueAt, previewBytes);
    }

    /** Returns a property's value, such as that of {@link DeadLetters#FAILURE}. */
    public @Nullable String property(String name) {
        return properties.stream()
                .filter(property -> property.name().equals(name))
                .map(Property::value)
                .findFirst()
                .orElse(null);
    }

    public MessageInfo withBody(Preview other) {
        return new MessageInfo(
                id,
                destination,
                persistent,
                priority,
                timestamp,
                expiration,
                dueAt,
                deliveryCount,
                replyTo,
                correlationId,
                type,
                properties,
                size,
                other);
    }
}
