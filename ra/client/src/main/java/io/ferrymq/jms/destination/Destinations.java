package io.ferrymq.jms.destination;

import io.ferrymq.protocol.message.Address;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.Topic;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Translates between an application's destinations and the broker's addresses. */
public final class Destinations {
    private Destinations() {}

    /** Returns the address to send to or consume from. Another provider's queue or topic is taken by its name. */
    public static Address addressOf(@Nullable Destination destination) throws InvalidDestinationException {
        if (destination == null) {
            throw new InvalidDestinationException("The destination is null");
        }
        Address address = replyAddressOf(destination);
        if (address.isTemporary() && !(destination instanceof FerryDestination)) {
            throw new InvalidDestinationException("The " + address + " belongs to another provider");
        }
        return address;
    }

    /** Returns the address to carry as {@code JMSReplyTo}, which may also name another provider's temporary one. */
    public static Address replyAddressOf(Destination destination) throws InvalidDestinationException {
        return destination instanceof FerryDestination own ? own.address() : foreignAddressOf(destination);
    }

    /** Returns the destination at an address. A temporary one has no owner. */
    public static Destination of(Address address) {
        return switch (address.kind()) {
            case QUEUE -> new FerryQueue(address.name());
            case TOPIC -> new FerryTopic(address.name());
            case TEMPORARY_QUEUE -> new FerryTemporaryQueue(address.name(), null);
            case TEMPORARY_TOPIC -> new FerryTemporaryTopic(address.name(), null);
        };
    }

    /** Some providers have one class for every kind, and then only the name that is set tells which kind it is. */
    private static Address foreignAddressOf(Destination foreign) throws InvalidDestinationException {
        boolean temporary = (foreign instanceof TemporaryQueue) != (foreign instanceof TemporaryTopic);
        String queueName = foreign instanceof Queue queue ? nameOrEmpty(queue::getQueueName) : "";
        if (!queueName.isBlank()) {
            return new Address(temporary ? Address.Kind.TEMPORARY_QUEUE : Address.Kind.QUEUE, queueName);
        }
        String topicName = foreign instanceof Topic topic ? nameOrEmpty(topic::getTopicName) : "";
        if (!topicName.isBlank()) {
            return new Address(temporary ? Address.Kind.TEMPORARY_TOPIC : Address.Kind.TOPIC, topicName);
        }
        throw new InvalidDestinationException(
                "The " + foreign.getClass().getName() + " gives neither a queue name nor a topic name");
    }

    private static String nameOrEmpty(NameGetter getter) {
        try {
            return Objects.requireNonNullElse(getter.get(), "");
        } catch (JMSException notThatKind) {
            return "";
        }
    }

    private interface NameGetter {
        @Nullable
        String get() throws JMSException;
    }
}
